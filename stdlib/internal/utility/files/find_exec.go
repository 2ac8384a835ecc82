package files

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A command is what -exec and its like run.
type command struct {
	*finder
	words      []string
	inDir, ask bool

	// For the form that ends in +, which takes many files at once.
	dir     string
	pending []string
	size    int
}

func (f *finder) executor(word, program string) (test, error) {
	words := append([]string{program}, f.words...)
	for i, w := range words {
		isBatch := w == "+" && i > 0 && words[i-1] == "{}" && word[1] == 'e'
		if w != ";" && !isBatch {
			continue
		} else if i == 0 {
			return nil, errArgument(word, w)
		}
		c := &command{finder: f, words: words[:i], inDir: strings.HasSuffix(word, "dir"), ask: word[1] == 'o'}
		if f.words, f.hasAction = words[i+1:], true; !isBatch {
			return c.runOne, nil
		}
		if c.words = words[:i-1]; strings.Contains(strings.Join(c.words, " "), "{}") {
			return nil, fmt.Errorf("Only one instance of {} is supported with %s ... +", word) //nolint:staticcheck // GNU's words
		}
		f.finishers = append(f.finishers, c.runPending)
		return c.add, nil
	}
	return nil, fmt.Errorf("missing argument to `%s'", word)
}

// place gives the folder to run in, and a file's name from there.
func (c *command) place(n *node) (dir, name string) {
	if c.inDir {
		return dirOf(n.path), "./" + baseOf(n.path)
	}
	return "", n.path
}

func (c *command) runOne(n *node) bool {
	dir, name := c.place(n)
	argv := slices.Clone(c.words)
	for i, word := range argv {
		argv[i] = strings.ReplaceAll(word, "{}", name)
	}
	if c.ask && !confirm(c.Call, "< "+argv[0]+" ... "+n.path+" > ? ") {
		return false
	}
	succeeded, err := c.run(dir, argv)
	return c.check(err) && succeeded
}

func (c *command) add(n *node) bool {
	const maxSize = 128 << 10
	dir, name := c.place(n)
	if dir != c.dir || c.size+len(name) >= maxSize {
		c.check(c.runPending())
	}
	c.dir, c.pending, c.size = dir, append(c.pending, name), c.size+len(name)+1
	return true
}

func (c *command) runPending() error {
	if len(c.pending) == 0 {
		return nil
	}
	succeeded, err := c.run(c.dir, slices.Concat(c.words, c.pending))
	if c.pending, c.size = nil, 0; !succeeded {
		c.Status = 1
	}
	return err
}

func (c *command) run(dir string, argv []string) (succeeded bool, err error) {
	exit, err := c.Run(argv, func(command *host.Command) {
		if command.Dir = dir; c.ask {
			command.Stdin = strings.NewReader("")
		}
	})
	switch {
	case utility.Ends(err):
		return false, err
	case err != nil:
		c.Warn("%s: %v", c.QuoteValue(argv[0]), err)
	case exit.Signal != 0:
		c.Fail("%s terminated by signal %d", c.QuoteValue(argv[0]), exit.Signal)
	}
	return err == nil && exit.Code == 0, nil
}
