package wildcard_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/shell/internal/bashtest"
	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// answers gives what the operators ==, #, ##, %, %% and / make of a text.
func answers(p *wildcard.Pattern, s string) string {
	out := fmt.Sprint(p.Match(s))
	for _, longest := range []bool{false, true} {
		out += "|" + s[max(p.Prefix(s, longest), 0):] + "|" + strings.TrimSuffix(s, tail(s, p.Suffix(s, longest)))
	}
	return out
}

func tail(s string, start int) string {
	if start < 0 {
		return ""
	}
	return s[start:]
}

const operators = `shopt -s extglob; f() {
	[[ $2 == $1 ]] && printf true || printf false
	printf '|%s' "${2#$1}" "${2%$1}" "${2##$1}" "${2%%$1}"
}`

func TestPlainPatternsAgreeWithBash(t *testing.T) {
	pieces := strings.Fields(`a a b é * * ? [ab] [!a] [^é] []a] [a-c] [c-a] [a-] [\]] [[:alpha:]] [![:punct:]] [[:no:]] [[.a.]] \* \a ] -`)
	for locale, flags := range map[string]wildcard.Flags{"C.UTF-8": 0, "C": wildcard.Bytes} {
		var batch bashtest.Batch
		random := bashtest.NewSource()
		for range 2500 {
			pattern, s := random.Join(4, pieces...), random.Join(5, "a", "a", "b", "é", "*", "]", "-")
			batch.Add(answers(wildcard.Compile(pattern, flags), s), pattern, s)
		}
		batch.Compare(t, "LC_ALL="+locale+"; "+operators)
	}
}

// grouped never puts a star before a group, where Bash misses matches that are empty.
func grouped(r bashtest.Source, depth int) (pattern string) {
	for range 1 + r.IntN(2) {
		if depth > 0 && r.IntN(3) > 0 {
			pattern += r.Pick("?(", "*(", "+(", "@(", "!(") + grouped(r, depth-1) + r.Pick("", "|", "|"+grouped(r, depth-1)) + ")"
		} else {
			pattern += r.Pick("a", "b", "é", "?", "*a", "[ab]")
		}
	}
	return pattern
}

func TestGroupsAgreeWithBash(t *testing.T) {
	var batch bashtest.Batch
	random := bashtest.NewSource()
	for range 2500 {
		pattern, s := grouped(random, 2), random.Join(5, "a", "b", "é")
		batch.Add(answers(wildcard.Compile(pattern, wildcard.Extended), s), pattern, s)
	}
	batch.Compare(t, operators)
}

func TestFindAgreesWithBash(t *testing.T) {
	var batch bashtest.Batch
	random := bashtest.NewSource()
	for range 2500 {
		pattern := random.Pick("a", "?", "*b", "+(É)") + random.Join(3, "a", "B", "é", "*a", "?", "[A-B]", "@(a|bb)", "*(b)")
		s := random.Join(8, "a", "A", "b", "é", "É")
		want := s
		if start, end := wildcard.Compile(pattern, wildcard.Extended|wildcard.FoldCase).Find(s); start >= 0 {
			want = s[:start] + "_" + s[end:]
		}
		batch.Add(want, pattern, s)
	}
	batch.Compare(t, `shopt -s extglob nocasematch; f() { printf %s "${2/$1/_}"; }`)
}

func TestQuotedTextMatchesItself(t *testing.T) {
	random := bashtest.NewSource()
	for range 1000 {
		s := random.Join(6, strings.Split("a\\*?[]()|!^-+@:é\xff", "")...)
		p := wildcard.Compile("@("+wildcard.Quote(s)+")", wildcard.Extended)
		if !p.Match(s) || p.Match(s+"a") || wildcard.Has(wildcard.Quote(s), wildcard.Extended) {
			t.Errorf("%q is not quoted by %q", s, wildcard.Quote(s))
		}
	}
}

// These would not end if the matcher backtracked.
func TestHardPatternsEnd(t *testing.T) {
	s := strings.Repeat("a", 100)
	for _, pattern := range []string{
		strings.Repeat("*a", 50) + "b", "+(+(+(+(+(a|aa)))))b", "!(!(!(!(!(!(*a))))))b", strings.Repeat("?(a)", 100) + "b",
		strings.Repeat("@(", 100_000),
	} {
		if wildcard.Compile(pattern, wildcard.Extended).Match(s) {
			t.Errorf("%.40s matches", pattern)
		}
	}
}

func TestCommonShapesDoNotAllocate(t *testing.T) {
	for _, pattern := range []string{"*/", ".*", "text", "*.[ch]", "?"} {
		if n := testing.AllocsPerRun(10, func() {
			p := wildcard.Compile(pattern, wildcard.Extended)
			p.Match("some/text.c")
			p.Prefix("some/text.c", true)
			p.Suffix("some/text.c", false)
			p.Find(wildcard.Quote("some/text.c"))
		}); n > 0 {
			t.Errorf("%s: %v allocations", pattern, n)
		}
	}
}

type folder struct {
	root string
	err  error
}

func (f folder) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(f.root + "/" + path) }
func (f folder) Stat(path string) (fs.FileInfo, error)      { return os.Stat(f.root + "/" + path) }
func (f folder) Lstat(path string) (fs.FileInfo, error)     { return os.Lstat(f.root + "/" + path) }
func (f folder) Err() error                                 { return f.err }

func tree(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "top", "root")
	for _, name := range strings.Fields("a.c B.c .h é d/a.c d/.h d/e/b d/e/d/a.c .g/a.c d-x/b") {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Symlink("d", filepath.Join(root, "link")), os.Symlink("none", filepath.Join(root, "broken"))); err != nil {
		t.Skip("needs symbolic links")
	}
	return root
}

func TestGlobAgreesWithBash(t *testing.T) {
	batch := bashtest.Batch{Dir: tree(t)}
	random := bashtest.NewSource()
	parts := strings.Fields(`* * ** ** d e link a.c *.c .* ? [a-d]* b* . !(d) @(.h|d) ?(x).h`)
	for range 2000 {
		pattern := random.Pick(parts...)
		for range random.IntN(3) {
			pattern = random.Pick(parts...) + "/" + pattern
		}
		if pattern += random.Pick("", "", "/"); !wildcard.Has(pattern, wildcard.Extended) || strings.Count(pattern, "**") > 1 {
			continue
		}
		option, ignore := random.Pick("extglob", "dotglob", "globstar", "globstar", "nocaseglob"), random.Pick("", "", "", "*.c:d/?")
		o := wildcard.GlobOptions{Flags: wildcard.Extended, Dots: option == "dotglob" || ignore != "", Star: option == "globstar", SkipDots: true, Ignore: ignore}
		if option == "nocaseglob" {
			o.Flags |= wildcard.FoldCase
		}
		paths, err := wildcard.Glob(folder{root: batch.Dir}, pattern, o)
		if err != nil {
			t.Fatal(err)
		}
		batch.Add(strings.Join(paths, " "), pattern, option, ignore)
	}
	batch.Compare(t, `f() { GLOBIGNORE=$3; [[ $3 ]] || shopt -u dotglob; shopt -s extglob nullglob $2; echo -n $1; shopt -u $2; }`)
}

func TestGlobStopsWhenAsked(t *testing.T) {
	stop := errors.New("stop")
	if paths, err := wildcard.Glob(folder{t.TempDir(), stop}, "*", wildcard.GlobOptions{}); paths != nil || !errors.Is(err, stop) {
		t.Errorf("got %q, %v", paths, err)
	}
}
