package shell

import (
	"regexp"
	"strings"

	"github.com/ish-lang/ish/internal/shell/arith"
)

// ZshTables are what Zsh's builtins keep between one command and the next.
type ZshTables struct {
	GlobalAliases cow[bool] // which of Proc.Aliases are expanded anywhere in a line
	SuffixAliases cow[string]
	NamedDirs     cow[string]
	MathFunctions cow[MathFunction]
	Styles        cow[[]Style]   // by name, the most specific first; replace a list, never change it in place
	Modules       cow[bool]      // those that zmodload has loaded
	Autoloaded    cow[bool]      // the commands that autoload or zmodload has brought in
	PerlPattern   *regexp.Regexp // the latest of pcre_compile
	Buffers       []string       // what print -z has pushed, the latest last; replace it, never change it in place

	DisabledFunctions                      cow[*Function]
	DisabledAliases, DisabledSuffixAliases cow[string]

	generator zshRandom
}

func (t *ZshTables) shared() ZshTables {
	return ZshTables{
		t.GlobalAliases.shared(), t.SuffixAliases.shared(), t.NamedDirs.shared(), t.MathFunctions.shared(),
		t.Styles.shared(), t.Modules.shared(), t.Autoloaded.shared(), t.PerlPattern, t.Buffers,
		t.DisabledFunctions.shared(), t.DisabledAliases.shared(), t.DisabledSuffixAliases.shared(), t.generator,
	}
}

// A MathFunction is a shell function that arithmetic may call.
type MathFunction struct {
	Function    string
	Least, Most int  // arguments; Most is negative if there is no limit
	TakesText   bool // its one argument is not evaluated

	Combine func(a, b arith.Number) arith.Number // if set, it folds the arguments, and there is no Function
}

// A Style is what zstyle gives for the contexts that match a pattern.
type Style struct {
	Pattern   string
	Values    []string
	Evaluated bool // the values are commands, which set reply
}

// Abbreviate writes a directory with a tilde for the home or named directory that makes it shortest.
func (p *Proc) Abbreviate(dir string) string {
	best := dir
	try := func(name, prefix string) {
		rest, ok := strings.CutPrefix(dir, prefix)
		if ok && len(prefix) > 1 && (rest == "" || rest[0] == '/') && 1+len(name)+len(rest) < len(best) {
			best = "~" + name + rest
		}
	}
	try("", p.Value("HOME"))
	for _, name := range p.NamedDirs.Names() {
		prefix, _ := p.NamedDirs.Get(name)
		try(name, prefix)
	}
	return best
}
