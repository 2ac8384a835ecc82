package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func find() *utility.Utility {
	return &utility.Utility{
		Name: "find", Effects: writes | removes | effect.Exec, Run: runFind, Exact: isPlainSearch,
		Rewrite: func(args []string) []string { // but for those two, it has a grammar of its own
			return choose(slices.Equal(args, []string{"--help"}) || slices.Equal(args, []string{"--version"}), args, append([]string{"--"}, args...))
		},
		Touches: func(c *utility.Call) []utility.Target {
			_, roots, words := findOperands(c.Operands)
			return utility.Targets(choose(slices.Contains(words, "-delete"), removes, reads), roots...)
		},
	}
}

// findOperands divides a command line into the flags for links, the starting points and the expression.
func findOperands(args []string) (follow following, roots, words []string) {
	for ; len(args) > 0 && slices.Contains([]string{"-H", "-L", "-P", "--"}, args[0]); args = args[1:] {
		follow = choose(args[0] == "--", follow, following(args[0][1:]))
	}
	i := slices.IndexFunc(args, func(arg string) bool { return arg == "!" || arg == "(" || len(arg) > 1 && arg[0] == '-' })
	if i < 0 {
		i = len(args)
	}
	return follow, operandsOrHere(args[:i]), args[i:]
}

// isPlainSearch reports whether a command line is sound, and only looks at files and prints their names.
func isPlainSearch(c *utility.Call) bool {
	const (
		bare   = "( ) ! -not -o -or -a -and -print -print0 -prune -quit -empty -true -false -depth"
		valued = "-name -iname -path -ipath -wholename -type -maxdepth -mindepth -size -newer -mtime -mmin -perm"
	)
	follow, _, words := findOperands(c.Operands)
	for i := 0; i < len(words); i++ {
		if slices.Contains(strings.Fields(valued), words[i]) {
			i++
		} else if !slices.Contains(strings.Fields(bare), words[i]) {
			return false
		}
	}
	_, _, err := newFinder(c)
	return err == nil && follow == "" && c.IsC() && namesNoDevice(c) && !c.IsTerminal(host.Stdin) && !c.IsTerminal(host.Stdout)
}

// A test is a part of find's expression. A failure that must end the search is left in [finder.err].
type test func(*node) bool

type finder struct {
	walker
	words []string // that have yet to be parsed
	nest  int

	minDepth, maxDepth int
	depthFirst         bool
	regexType          string
	now                time.Time // that ages are counted from
	accounts           accounts

	hasAction bool
	finishers []func() error

	pruned bool
	err    error
}

func newFinder(c *utility.Call) (f *finder, expression test, err error) {
	f = &finder{maxDepth: math.MaxInt, regexType: "emacs", accounts: accounts{}}
	f.Call, f.trouble = c, func(err error, name string, _ bool) error { return because(err, "%s", c.QuoteValue(name)) }
	f.follow, _, f.words = findOperands(c.Operands)
	expression = always
	if len(f.words) > 0 {
		if expression, err = f.parseList(); err == nil && len(f.words) > 0 {
			err = errors.New("you have too many ')'")
		}
	}
	if !f.hasAction {
		expression = f.allOf([]test{expression, f.printName(c.Stdout, '\n')})
	}
	return f, expression, err
}

func runFind(c *utility.Call) error {
	f, expression, err := newFinder(c)
	if err == nil {
		apply := func(n *node) error {
			if f.pruned = false; n.depth >= f.minDepth {
				expression(n)
			}
			return cmp.Or(f.err, c.Budget.Step(1+len(c.Operands)/16))
		}
		f.enter = func(n *node) (err error) {
			if !f.depthFirst {
				err = apply(n)
			}
			return cmp.Or(err, choose(f.pruned && !f.depthFirst || n.depth >= f.maxDepth, fs.SkipDir, nil))
		}
		f.leave = choose(f.depthFirst, apply, nil)
		_, roots, _ := findOperands(c.Operands)
		err = f.walk(roots)
	}
	for _, finish := range f.finishers {
		err = cmp.Or(err, finish())
	}
	return err
}

// check reports a failure with one file, and whether there was none.
func (f *finder) check(err error) bool {
	f.err = cmp.Or(f.err, report(f.Call, err))
	return err == nil
}

func always(*node) bool { return true }

func (f *finder) allOf(tests []test) test {
	return func(n *node) bool {
		return !slices.ContainsFunc(tests, func(t test) bool { return f.err != nil || !t(n) })
	}
}

// parseChain reads parts that are joined by some words. One of those that is empty joins parts that merely follow each other.
func (f *finder) parseChain(part func() (test, error), joints ...string) (tests []test, err error) {
	for {
		t, err := part()
		if tests = append(tests, t); err != nil || len(f.words) == 0 {
			return tests, err
		}
		switch joint := f.words[0]; {
		case slices.Contains(joints, joint) && joint != "":
			if f.words = f.words[1:]; len(f.words) == 0 {
				return nil, fmt.Errorf("expected an expression after '%s'", joint)
			}
		case !slices.Contains(joints, "") || slices.Contains([]string{")", ",", "-o", "-or"}, joint):
			return tests, nil
		}
	}
}

func (f *finder) parseList() (test, error) {
	tests, err := f.parseChain(f.parseOr, ",")
	return func(n *node) (result bool) {
		for _, t := range tests {
			result = t(n)
		}
		return result
	}, err
}

func (f *finder) parseOr() (test, error) {
	tests, err := f.parseChain(f.parseAnd, "-o", "-or")
	return func(n *node) bool { return slices.ContainsFunc(tests, func(t test) bool { return t(n) }) }, err
}

func (f *finder) parseAnd() (test, error) {
	tests, err := f.parseChain(f.parseUnary, "-a", "-and", "")
	return f.allOf(tests), err
}

func (f *finder) parseUnary() (test, error) {
	const maxNest = 1000
	word := f.words[0]
	f.words = f.words[1:]
	f.nest++
	defer func() { f.nest-- }()
	switch {
	case f.nest > maxNest:
		return nil, fmt.Errorf("the expression is nested more than %d deep", maxNest)
	case slices.Contains([]string{"-a", "-and", "-o", "-or", ","}, word):
		return nil, fmt.Errorf("invalid expression; you have used a binary operator '%s' with nothing before it.", word) //nolint:revive,staticcheck // GNU's words
	case word != "!" && word != "-not" && word != "(":
		return f.parsePrimary(word)
	case len(f.words) == 0:
		return nil, fmt.Errorf("expected an expression after '%s'", word)
	case f.words[0] == ")":
		return nil, fmt.Errorf("expected an expression between '%s' and ')'", word)
	case word != "(":
		t, err := f.parseUnary()
		return func(n *node) bool { return !t(n) }, err
	}
	t, err := f.parseList()
	if err == nil && len(f.words) == 0 {
		return nil, errors.New("invalid expression; I was expecting to find a ')' somewhere but did not see one.") //nolint:revive,staticcheck // GNU's words
	} else if err == nil {
		f.words = f.words[1:]
	}
	return t, err
}

func (f *finder) parsePrimary(word string) (test, error) {
	if t := f.bare(word); t != nil {
		return t, nil
	}
	build := f.withValue(word)
	switch {
	case build == nil && strings.HasPrefix(word, "-"):
		return nil, fmt.Errorf("unknown predicate `%s'", word)
	case build == nil:
		return nil, fmt.Errorf("paths must precede expression: `%s'", word)
	case len(f.words) == 0:
		return nil, fmt.Errorf("missing argument to `%s'", word)
	}
	value := f.words[0]
	f.words = f.words[1:]
	return build(word, value)
}
