package builtins

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// zargs is xargs with its input among its arguments: zargs [options --] input… [-- command…]. It runs one command at a time.
func zargs(c *shell.Invocation) error {
	given, err := takeZargsOptions(c)
	if err != nil {
		return err
	}
	inputs, command := c.Args, []string{"print", "-r", "--"}
	end := "--"
	if given.has('e') {
		end = given['e']
	}
	if at := slices.Index(inputs, end); at >= 0 && end != "" {
		if inputs = inputs[:at]; at+1 < len(c.Args) {
			command = c.Args[at+1:]
		}
	}
	if given.has('0') {
		inputs = strings.Split(strings.Join(inputs, "\x00"), "\x00")
	}
	size, err := batchSize(given, len(inputs), len(command)-1)
	if err != nil {
		return err
	}
	batches := slices.Collect(slices.Chunk(inputs, size))
	if len(inputs) == 0 && !given.has('r') && !given.has('i') {
		batches = [][]string{nil}
	}
	var result error
	for _, batch := range batches {
		argv := slices.Concat(command, batch)
		if given.has('i') {
			argv = argv[:len(command)]
			for i, word := range argv {
				argv[i] = strings.Replace(word, cmp.Or(given['i'], "{}"), strings.Join(batch, " "), 1)
			}
		}
		switch err := runBatch(c, argv, given.has('t')); {
		case err != nil:
			return err
		case c.Status == 255:
			return shell.Status(124)
		case c.Status > 128:
			return shell.Status(125)
		case c.Status > 125:
			return shell.Status(c.Status)
		case c.Status != 0:
			result = shell.Status(123)
		}
	}
	return result
}

func runBatch(c *shell.Invocation, argv []string, shows bool) error {
	if shows {
		if err := c.Write(2, strings.Join(argv, " ")+"\n"); err != nil {
			return err
		}
	}
	_, err := c.Test(func() error { return c.RunApart(argv) })
	return err
}

func batchSize(given options, inputs, initial int) (int, error) {
	size := max(inputs, 1)
	if given.has('i') {
		size = 1
	}
	for letter, counted := range map[byte]int{'l': 0, 'n': initial} {
		if !given.has(letter) {
			continue
		}
		n, ok := decimal(cmp.Or(given[letter], "1"))
		if !ok || n < 1 {
			return 0, shell.Faultf("invalid number for -%c option", letter)
		}
		if size = min(size, n-counted); size < 1 {
			return 0, shell.Faultf("argument list too long")
		}
	}
	return size, nil
}

// takeZargsOptions gives each option under its lower-case letter.
func takeZargsOptions(c *shell.Invocation) (options, error) {
	long := map[string]string{
		"--eof": "-e", "--replace": "-i", "--max-lines": "-l", "--max-args": "-n", "--max-procs": "-P", "--max-chars": "-s",
		"--no-run-if-empty": "-r", "--verbose": "-t", "--null": "-0", "--exit": "-x",
	}
	given := options{}
	for len(c.Args) > 0 && len(c.Args[0]) > 1 && c.Args[0][0] == '-' {
		word := c.Args[0]
		if c.Args = c.Args[1:]; word == "--" {
			break
		}
		if name, argument, _ := strings.Cut(word, "="); long[name] != "" {
			word = long[name] + argument
		}
		letter, argument := word[1], word[2:]
		switch {
		case strings.IndexByte("rt0x", letter) >= 0 && argument != "":
			c.Args = append([]string{"-" + argument}, c.Args...)
		case strings.IndexByte("rt0xeilILnPs", letter) < 0:
			return nil, shell.Faultf("unsupported option: %s", word)
		case argument == "" && len(c.Args) > 0 && (strings.IndexByte("ILnPs", letter) >= 0 || strings.IndexByte("eil", letter) >= 0 && !strings.HasPrefix(c.Args[0], "-")):
			argument, c.Args = c.Args[0], c.Args[1:]
		}
		given[letter|0x20] = argument
	}
	return given, nil
}
