package system

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	maxCommandLine = 128 << 10
	maxParallel    = 64
)

func xargsUtility() *utility.Utility {
	return &utility.Utility{
		Name: "xargs", Effects: effect.ReadLocal | effect.Exec, InOrder: true, Run: runXargs,
		Flags: "0|null a|arg-file= d|delimiter= E= I= i|replace[=] L= l|max-lines[=] n|max-args= P|max-procs= " +
			"r|no-run-if-empty s|max-chars= t|verbose x|exit",
	}
}

type xargs struct {
	*utility.Call
	command     []string
	placeholder string // if not empty, each item takes its place in a command of its own
	separator   byte
	isLiteral   bool // an item is all that lies between separators

	maxItems, maxLines, maxSize, maxRunning int

	items       []string // that have yet to be used
	lines, size int      // of those
	hasRun      bool
	running     int
	ended       chan ending
}

type ending struct {
	exit host.Exit
	err  error
}

// errGaveUp follows a failure that has been reported.
var errGaveUp = errors.New("gave up")

func runXargs(c *utility.Call) error {
	x := &xargs{Call: c, command: c.Operands, ended: make(chan ending)}
	if len(x.command) == 0 {
		x.command = []string{"echo"}
	}
	if err := x.configure(); err != nil {
		return err
	}
	in, err := c.Open(cmp.Or(c.Value("a"), "-"))
	if err != nil {
		return fmt.Errorf("Cannot open input file %s: %w", c.QuoteValue(c.Value("a")), err) //nolint:staticcheck // GNU's words
	}
	defer in.Close()
	err = x.read(in)
	if !errors.Is(err, errGaveUp) && (len(x.items) > 0 || err == nil && !x.hasRun && !c.Has("r") && x.placeholder == "") {
		err = cmp.Or(err, x.launch())
	}
	for x.running > 0 {
		err = cmp.Or(err, x.wait())
	}
	if errors.Is(err, errGaveUp) {
		return nil
	}
	return err
}

func (x *xargs) configure() (err error) {
	number := func(flag string, least int) int {
		n, bad := strconv.Atoi(cmp.Or(x.Value(flag), "1"))
		if bad != nil {
			err = utility.Usage("invalid number %q for -%s option", x.Value(flag), flag)
		} else if n < least {
			err = utility.Usage("value %d for -%s option should be >= %d", n, flag, least)
		}
		return n
	}
	x.maxItems, x.maxLines, x.maxSize, x.separator = math.MaxInt, math.MaxInt, maxCommandLine, '\n'
	x.maxRunning = min(cmp.Or(number("P", 0), maxParallel), maxParallel)
	mode := x.Last("I", "i", "L", "l", "n")
	if mode == "n" && x.Value("n") == "1" {
		mode = cmp.Or(x.Last("I", "i"), mode)
	}
	switch mode {
	case "I", "i":
		x.placeholder, x.maxItems = cmp.Or(x.Value(mode), "{}"), 1
	case "L", "l":
		x.maxLines = number(mode, 1)
	case "n":
		x.maxItems = number(mode, 1)
	}
	if x.Has("s") {
		x.maxSize = number("s", 1)
	}
	switch x.Last("0", "d") {
	case "0":
		x.separator, x.isLiteral = 0, true
	case "d":
		decoded, _ := quote.AppendDecoded(nil, x.Value("d"), quote.Format)
		if len(decoded) != 1 {
			return fmt.Errorf("invalid input delimiter specification %s: it must be a single character or an escape sequence", x.Value("d"))
		}
		x.separator, x.isLiteral = decoded[0], true
	}
	return err
}

func (x *xargs) read(r io.Reader) error {
	lines := x.Lines(r, x.separator)
	for lines.Scan() {
		line := lines.Text()
		items, fault := []string{line}, error(nil)
		if !x.isLiteral {
			items, fault = splitWords(line, x.placeholder == "")
		}
		for _, item := range items {
			if !x.isLiteral && item != "" && item == x.Value("E") {
				return nil
			}
			if err := x.add(item); err != nil {
				return err
			}
		}
		if fault != nil {
			return fault
		}
		if len(items) > 0 && (x.isLiteral || strings.TrimRight(line, " \t") == line) { // a blank at its end continues a line
			x.lines++
		}
		if x.lines >= x.maxLines {
			if err := x.launch(); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

// splitWords takes quotes and backslashes out of a line, and may divide it at the blanks that they do not protect.
func splitWords(line string, divides bool) (words []string, err error) {
	var word []byte
	begun := false
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case (b == ' ' || b == '\t') && (divides || !begun):
			if begun {
				words, word, begun = append(words, string(word)), word[:0], false
			}
			continue
		case b == '\'' || b == '"':
			n := strings.IndexByte(line[i+1:], b)
			if n < 0 {
				kind := map[byte]string{'\'': "single", '"': "double"}[b]
				return words, fmt.Errorf("unmatched %s quote; by default quotes are special to xargs unless you use the -0 option", kind)
			}
			word, i = append(word, line[i+1:i+1+n]...), i+1+n
		case b == '\\' && i+1 < len(line):
			word, i = append(word, line[i+1]), i+1
		default:
			word = append(word, b)
		}
		begun = true
	}
	if begun {
		words = append(words, string(word))
	}
	return words, nil
}

func (x *xargs) add(item string) error {
	room := x.maxSize
	for _, word := range x.command {
		room -= len(word) + 1
	}
	if len(item)+1 > room {
		return errors.New("argument line too long")
	}
	if x.size+len(item)+1 > room {
		if x.Has("x") && x.Has("n") || x.maxLines < math.MaxInt {
			x.items = nil
			return errors.New("argument list too long")
		}
		if err := x.launch(); err != nil {
			return err
		}
	}
	if x.items, x.size = append(x.items, item), x.size+len(item)+1; len(x.items) < x.maxItems {
		return nil
	}
	return x.launch()
}

// launch starts a command with the items so far, and waits until there is room for another.
func (x *xargs) launch() error {
	argv := slices.Concat(x.command, x.items)
	if x.placeholder != "" {
		argv = argv[:len(x.command)]
		for i := 1; i < len(argv); i++ {
			if err := x.Budget.Reserve(strings.Count(argv[i], x.placeholder) * len(x.items[0])); err != nil {
				return err
			}
			argv[i] = strings.ReplaceAll(argv[i], x.placeholder, x.items[0])
		}
	}
	if x.items, x.lines, x.size, x.hasRun = x.items[:0], 0, 0, true; x.Has("t") {
		shown := make([]string, len(argv))
		for i, word := range argv {
			shown[i] = x.QuoteIfNeeded(word)
		}
		fmt.Fprintln(x.Stderr, strings.Join(shown, " "))
	}
	command := host.Command{Argv: argv}
	if !x.Has("a") {
		command.Stdin = strings.NewReader("")
	}
	p, err := x.Start(command)
	if err != nil {
		x.Warn("%s: %v", argv[0], err)
		x.Status = utility.StartStatus(err)
		return errGaveUp
	}
	go func() {
		exit, err := x.Host.Wait(p)
		x.ended <- ending{exit, err}
	}()
	if x.running++; x.running < x.maxRunning {
		return nil
	}
	return x.wait()
}

func (x *xargs) wait() error {
	e := <-x.ended
	switch x.running--; {
	case e.exit.Signal != 0:
		x.Warn("%s: terminated by signal %d", x.command[0], e.exit.Signal)
		x.Status, e.err = 125, errGaveUp
	case e.exit.Code == 255:
		x.Warn("%s: exited with status 255; aborting", x.command[0])
		x.Status, e.err = 124, errGaveUp
	case e.exit.Code != 0:
		x.Status = cmp.Or(x.Status, 123)
	}
	return e.err
}
