package builtins

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// maxTestDepth bounds the nesting of parentheses.
const maxTestDepth = 10_000

func testBuiltin(c *shell.Invocation) error {
	t := testParser{proc: c.Proc, args: c.Args}
	if c.Command == "[" {
		if len(t.args) == 0 || t.args[len(t.args)-1] != "]" {
			return misuseIn(c.Proc, "missing `]'", "']' expected")
		}
		t.args = t.args[:len(t.args)-1]
	}
	holds := t.byCount()
	switch {
	case t.err != nil:
		return t.err
	case len(t.args) > 0 && strings.HasPrefix(t.args[0], "-"):
		return shell.Misuse("syntax error: `%s' unexpected", t.args[0])
	case len(t.args) > 0:
		return shell.Misuse("too many arguments")
	case holds:
		return nil
	}
	return shell.Status(1)
}

// A testParser evaluates the arguments of test as it reads them. The first error uses up the rest.
type testParser struct {
	proc  *shell.Proc
	args  []string
	depth int
	err   error
}

func (t *testParser) fail(err error) bool {
	if t.args = nil; t.err == nil {
		t.err = err
	}
	return false
}

func (t *testParser) next() string {
	arg := t.args[0]
	t.args = t.args[1:]
	return arg
}

func (t *testParser) skip(word string) bool {
	found := len(t.args) > 0 && t.args[0] == word
	if found {
		t.next()
	}
	return found
}

// byCount follows POSIX, where the number of arguments decides which are operators.
func (t *testParser) byCount() bool {
	switch n := len(t.args); {
	case n == 0:
		return false
	case n == 1:
		return t.next() != ""
	case n == 3 && isBinaryTest(t.args[1]):
		return t.binary()
	case n == 3 && (t.args[1] == "-a" || t.args[1] == "-o"):
		left, operator, right := t.next() != "", t.next(), t.next() != ""
		return left && right || operator == "-o" && (left || right)
	case n <= 4 && t.skip("!"):
		return !t.byCount()
	case (n == 3 || n == 4) && t.args[0] == "(" && t.args[n-1] == ")":
		t.args = t.args[1 : n-1]
		return t.byCount()
	case n == 2 && isUnaryTest(t.args[0]):
		return t.unary()
	case n == 2:
		return t.fail(misuseIn(t.proc, "%s: unary operator expected", "parse error: condition expected: %s", t.args[0]))
	case n == 3:
		return t.fail(misuseIn(t.proc, "%s: binary operator expected", "condition expected: %s", t.args[1]))
	}
	return t.or()
}

func (t *testParser) or() bool {
	holds := t.and()
	for t.skip("-o") {
		holds = t.and() || holds
	}
	return holds
}

func (t *testParser) and() bool {
	holds := t.term()
	for t.skip("-a") {
		holds = t.term() && holds
	}
	return holds
}

func (t *testParser) term() bool {
	negated := false
	for t.skip("!") {
		negated = !negated
	}
	switch {
	case len(t.args) == 0:
		return t.fail(shell.Misuse("argument expected"))
	case t.skip("("):
		return t.group() != negated
	case len(t.args) >= 3 && isBinaryTest(t.args[1]):
		return t.binary() != negated
	case len(t.args) >= 2 && isUnaryTest(t.args[0]):
		if _, numbered := decimalOperand(t.args[1]); !numbered && t.skip("-t") { // only a number is its operand
			return negated
		}
		return t.unary() != negated
	}
	return (t.next() != "") != negated
}

func (t *testParser) group() bool {
	if t.depth++; t.depth > maxTestDepth {
		return t.fail(shell.Misuse("parentheses are nested too deeply"))
	}
	holds := t.or()
	t.depth--
	switch {
	case t.skip(")"):
		return holds
	case len(t.args) > 0:
		return t.fail(shell.Misuse("`)' expected, found %s", t.args[0]))
	}
	return t.fail(shell.Misuse("`)' expected"))
}

func (t *testParser) unary() bool {
	holds, err := UnaryTest(t.proc, t.next(), t.next())
	if err != nil {
		return t.fail(err)
	}
	return holds
}

func isUnaryTest(operator string) bool {
	return len(operator) == 2 && operator[0] == '-' && strings.IndexByte("abcdefghknoprstuvwxzGLNORS", operator[1]) >= 0
}

func isBinaryTest(operator string) bool {
	switch operator {
	case "=", "==", "!=", "<", ">", "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-nt", "-ot", "-ef":
		return true
	}
	return false
}

func (t *testParser) binary() bool {
	left, operator, right := t.next(), t.next(), t.next()
	switch operator {
	case "=", "==":
		return left == right
	case "!=":
		return left != right
	case "<":
		return left < right
	case ">":
		return left > right
	case "-nt", "-ot", "-ef":
		holds, err := CompareFiles(t.proc, left, operator, right)
		if err != nil {
			return t.fail(err)
		}
		return holds
	}
	a, b := t.integer(left), t.integer(right)
	switch operator {
	case "-eq":
		return a == b
	case "-ne":
		return a != b
	case "-lt":
		return a < b
	case "-le":
		return a <= b
	case "-gt":
		return a > b
	}
	return a >= b
}

func (t *testParser) integer(text string) int64 {
	n, ok := decimalOperand(text)
	if !ok && (text != "" || !t.proc.IsZsh()) {
		t.fail(misuseIn(t.proc, "%s: integer expression expected", "integer expression expected: %s", text))
	}
	return n
}

// decimalOperand reads a number as builtins do: in base ten, with blanks around it.
func decimalOperand(text string) (int64, bool) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		n, err = strconv.ParseInt(strings.TrimRight(strings.TrimLeft(text, cSpaces), " \t"), 10, 64)
	}
	return n, err == nil
}

// cSpaces are the characters that C takes for white space.
const cSpaces = " \t\n\v\f\r"

// UnaryTest applies an operator of test and [[ that takes one operand.
func UnaryTest(p *shell.Proc, operator, operand string) (bool, error) {
	if !isUnaryTest(operator) {
		return false, shell.Misuse("%s: unary operator expected", operator)
	}
	switch operator[1] {
	case 'n':
		return operand != "", nil
	case 'z':
		return operand == "", nil
	case 'o':
		if p.IsZsh() {
			return p.ZshOptionIsOn(operand), nil
		}
		s, known := shell.FindSwitch(shell.SetSwitches(), operand)
		return known && p.Options.Has(s.Option), nil
	case 'R':
		v := p.Declared(operand)
		return v.Is(shell.NameRef) && v.IsSet(), nil
	case 'v':
		return parameterIsSet(p, operand)
	case 't':
		fd, ok := decimalOperand(operand)
		return ok && terminalAt(p, int(fd)) != nil, nil
	}
	holds, err := fileTest(p, operator[1], operand)
	return holds && err == nil, onlyEnding(err)
}

// onlyEnding drops an error unless it ends the run.
func onlyEnding(err error) error {
	if err != nil && shell.Ends(err) {
		return err
	}
	return nil
}

// terminalAt gives the file of a descriptor if that is a terminal, and otherwise nil.
func terminalAt(p *shell.Proc, fd int) *host.File {
	if file := p.File(fd); file != nil && file.IsTerminal() {
		return file
	}
	return nil
}

func parameterIsSet(p *shell.Proc, reference string) (bool, error) {
	if n, ok := decimalOperand(reference); ok {
		return 0 <= n && n <= int64(len(p.Params)), nil
	}
	if _, _, ok := shell.SplitReference(reference); !ok {
		return false, nil
	}
	ref, err := p.Locate(reference)
	if err == nil && ref.All != 0 && ref.Variable().Is(shell.Associative) {
		ref, err = p.Element(ref.Name, string(ref.All))
	}
	if err != nil {
		return false, p.Abandon(err)
	}
	_, isSet := ref.Lookup()
	return isSet, nil
}

func fileTest(p *shell.Proc, letter byte, path string) (bool, error) {
	if letter == 'h' || letter == 'L' {
		if shell.NamesDescriptor(path) {
			_, err := p.Stat(path)
			return true, err
		}
		info, err := p.Host.Lstat(p.Abs(path))
		return err == nil && info.Mode()&fs.ModeSymlink != 0, err
	}
	if i := strings.IndexByte("xwr", letter); i >= 0 && !shell.NamesDescriptor(path) {
		return true, p.Host.Access(p.Abs(path), vfs.Execute<<i)
	}
	info, err := p.Stat(path)
	return err == nil && describedFileIs(p, letter, info), err
}

func describedFileIs(p *shell.Proc, letter byte, info fs.FileInfo) bool {
	mode := info.Mode()
	if i := strings.IndexByte("dcpSugkrwx", letter); i >= 0 {
		bits := [...]fs.FileMode{
			fs.ModeDir, fs.ModeCharDevice, fs.ModeNamedPipe, fs.ModeSocket, fs.ModeSetuid, fs.ModeSetgid, fs.ModeSticky, 0o444, 0o222, 0o111,
		}
		return mode&bits[i] != 0
	}
	switch letter {
	case 'f':
		return mode.IsRegular()
	case 'b':
		return mode.Type() == fs.ModeDevice
	case 's':
		return info.Size() > 0
	case 'N':
		return info.ModTime().After(host.AccessTime(info))
	case 'O', 'G':
		user, group, known := vfs.Owner(info)
		ids := p.Host.IDs()
		return known && (letter == 'O' && user == ids.EffectiveUser || letter == 'G' && len(ids.Groups) > 0 && group == ids.Groups[0])
	}
	return true
}

// CompareFiles applies -nt, -ot or -ef. A file that is missing is older than any other.
func CompareFiles(p *shell.Proc, left, operator, right string) (bool, error) {
	a, errA := p.Stat(left)
	b, errB := p.Stat(right)
	if err := p.Host.Budget().Err(); err != nil {
		return false, err
	}
	if bothExist := errA == nil && errB == nil; p.IsZsh() && !bothExist {
		return false, nil
	}
	switch operator {
	case "-nt":
		return errA == nil && (errB != nil || a.ModTime().After(b.ModTime())), nil
	case "-ot":
		return errB == nil && (errA != nil || a.ModTime().Before(b.ModTime())), nil
	case "-ef":
		return errA == nil && errB == nil && vfs.SameFile(a, b), nil
	}
	return false, shell.Misuse("%s: binary operator expected", operator)
}
