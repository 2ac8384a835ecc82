package cmdlet

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const jsonDepth = 1024

var orderedHashtableType = &ps.Type{Name: "System.Management.Automation.OrderedHashtable", Base: ps.HashtableType}

// A jsonReader takes what PowerShell's does beyond JSON: comments, single quotes, bare keys and a last comma.
type jsonReader struct {
	c        *ps.Context
	asTables bool
	dateKind string // as ConvertFrom-Json has it, in lower case
	maxDepth int

	text string
	at   int
	path []ps.Value // for each open container, the latest key or index, or nil
}

// parseJSON reads a document as ConvertFrom-Json does by default.
func parseJSON(c *ps.Context, text string) (ps.Value, error) {
	return (&jsonReader{c: c, maxDepth: jsonDepth}).document(text)
}

// document gives Void for a text that has no value.
func (r *jsonReader) document(text string) (ps.Value, error) {
	if r.text, r.at, r.path = text, 0, nil; r.peek() == 0 && r.at == len(text) {
		return ps.Void, nil
	}
	v, err := r.value(1)
	if r.peek(); err == nil && r.at < len(text) {
		err = r.unexpected("Additional text encountered after finished reading JSON content")
	}
	return v, err
}

func (r *jsonReader) fail(format string, args ...any) error {
	var path strings.Builder
	for _, step := range r.path {
		switch step := step.(type) {
		case string:
			path.WriteString("." + step)
		case int:
			fmt.Fprintf(&path, "[%d]", step)
		}
	}
	before := r.text[:r.at]
	return engine.Failure("System.ArgumentException", "System.ArgumentException", "NotSpecified",
		"Conversion from JSON failed with error: %s. Path '%s', line %d, position %d.", fmt.Sprintf(format, args...),
		strings.TrimPrefix(path.String(), "."), min(r.at, 1)+strings.Count(before, "\n"), len(before)-strings.LastIndexByte(before, '\n')-1)
}

func (r *jsonReader) unexpected(problem string) error {
	if strings.TrimSpace(r.text) == "{" {
		return r.fail("Unexpected end when reading JSON")
	}
	if r.at == len(r.text) {
		return r.fail("Unexpected end when deserializing object")
	}
	found, _ := utf8.DecodeRuneInString(r.text[r.at:])
	return r.fail("%s: %c", problem, found)
}

// peek passes space and comments, and gives the next byte, or 0 at the end.
func (r *jsonReader) peek() byte {
	for r.at < len(r.text) {
		rest := r.text[r.at:]
		switch first, size := utf8.DecodeRuneInString(rest); {
		case unicode.IsSpace(first):
			r.at += size
		case first != '/':
			return rest[0]
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			r.at += len(comment)
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			r.at += strings.Index(rest[2:], "*/") + len("/**/")
		default:
			return '/'
		}
	}
	return 0
}

func (r *jsonReader) value(depth int) (ps.Value, error) {
	if err := cmp.Or(r.c.Budget.Step(1), r.c.Budget.Reserve(48)); err != nil {
		return nil, err
	}
	switch first := r.peek(); {
	case (first == '[' || first == '{') && depth > r.maxDepth:
		return nil, r.fail("The reader's MaxDepth of %d has been exceeded", r.maxDepth)
	case first == '[':
		array := ps.NewArray()
		return array, r.items(']', func() error {
			if next := r.peek(); next == '[' || next == '{' {
				r.path[depth-1] = len(array.Items)
			}
			item, err := r.value(depth + 1)
			r.path[depth-1], array.Items = len(array.Items), append(array.Items, item)
			return err
		})
	case first == '{':
		return r.object(depth)
	case first == '"' || first == '\'':
		text, err := r.quoted()
		return r.dateOr(text), err
	}
	start := r.at
	if v, ok := jsonLiteral(r.word()); ok {
		return v, nil
	}
	r.at = start
	return nil, r.unexpected("Unexpected character encountered while parsing value")
}

func (r *jsonReader) items(closer byte, item func() error) error {
	r.path = append(r.path, nil)
	for r.at++; r.peek() != closer; r.at++ {
		if err := item(); err != nil {
			return err
		}
		if r.peek() == closer {
			break
		}
		if r.peek() != ',' {
			return r.unexpected("After parsing a value an unexpected character was encountered")
		}
	}
	r.at, r.path = r.at+1, r.path[:len(r.path)-1]
	return nil
}

func (r *jsonReader) object(depth int) (ps.Value, error) {
	if r.asTables {
		table := &ps.Table{Of: orderedHashtableType, MatchCase: true}
		return table, r.items('}', func() error {
			key, v, err := r.field(depth)
			table.Set(key, v)
			return err
		})
	}
	object := ps.NewObject(nil)
	return object, r.items('}', func() error {
		key, v, err := r.field(depth)
		switch earlier, isTaken := object.Spelling(key); {
		case err != nil:
			return err
		case key == "":
			return ps.Fail("System.InvalidOperationException", "The provided JSON includes a property whose name is an empty string, "+
				"this is only supported using the -AsHashTable switch.")
		case isTaken && earlier != key:
			return ps.Fail("System.InvalidOperationException", "Cannot convert the JSON string because it contains keys with different casing. "+
				"Please use the -AsHashTable switch instead. The key that was attempted to be added to the existing key '%s' was '%s'.", earlier, key)
		}
		object.Put(key, v)
		return nil
	})
}

func (r *jsonReader) field(depth int) (key string, v ps.Value, err error) {
	if first := r.peek(); first == '"' || first == '\'' {
		key, err = r.quoted()
	} else if key = r.word(); key == "" {
		err = r.unexpected("Invalid property identifier character")
	} else if r.at == len(r.text) {
		err = r.fail("Unexpected end while parsing unquoted property name")
	}
	if err == nil && r.peek() != ':' {
		err = r.unexpected("Invalid character after parsing property name. Expected ':' but got")
	}
	if err == nil {
		r.at, r.path[depth-1] = r.at+1, key
		v, err = r.value(depth + 1)
	}
	return key, v, err
}

func (r *jsonReader) word() string {
	rest := r.text[r.at:]
	if end := strings.IndexFunc(rest, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$.+-", r)
	}); end >= 0 {
		rest = rest[:end]
	}
	r.at += len(rest)
	return rest
}

func jsonLiteral(word string) (ps.Value, bool) {
	switch word {
	case "true", "false":
		return word == "true", true
	case "null", "undefined":
		return nil, true
	case "NaN":
		return math.NaN(), true
	case "Infinity":
		return math.Inf(1), true
	case "-Infinity":
		return math.Inf(-1), true
	}
	if strings.Trim(word, "0123456789+-.eE") != "" && !strings.HasPrefix(word, "0x") || strings.HasPrefix(word, "+") {
		return nil, false
	}
	if n, err := strconv.ParseInt(word, 0, 64); err == nil {
		return n, true
	}
	if !strings.ContainsAny(word, ".eE") {
		if n, ok := ps.ParseDecimal(word); ok {
			return n, true
		}
	}
	n, err := strconv.ParseFloat(word, 64)
	return n, err == nil || math.IsInf(n, 0)
}

func (r *jsonReader) quoted() (string, error) {
	quote := r.text[r.at]
	var text []byte
	r.at++
	for start := r.at; r.at < len(r.text); {
		switch r.text[r.at] {
		case quote:
			if r.at++; text == nil {
				return r.text[start : r.at-1], nil
			}
			return ps.FromUnits(ps.Units(string(text) + r.text[start:r.at-1])), nil // which joins the halves of a pair
		case '\\':
			character, size := jsonEscape(r.text[r.at:])
			if size == 0 {
				return "", r.fail("Bad JSON escape sequence: %s", r.text[r.at:min(r.at+2, len(r.text))])
			}
			text = append(append(text, r.text[start:r.at]...), character...)
			r.at += size
			start = r.at
		default:
			r.at++
		}
	}
	return "", r.fail("Unterminated string. Expected delimiter: %c", quote)
}

// jsonEscape reads the escape at the start of a text. Its size is zero if it is not one.
func jsonEscape(text string) (character string, size int) {
	if len(text) >= 6 && text[1] == 'u' {
		if unit, err := strconv.ParseUint(text[2:6], 16, 16); err == nil {
			return ps.FromUnits([]uint16{uint16(unit)}), 6
		}
	}
	if len(text) >= 2 {
		if i := strings.IndexByte(`btnfr"'\/`, text[1]); i >= 0 {
			return "\b\t\n\f\r\"'\\/"[i : i+1], 2
		}
	}
	return "", 0
}

func (r *jsonReader) dateOr(text string) ps.Value {
	to := dotnet.DateTimeType
	switch r.dateKind {
	case "string":
		return text
	case "offset":
		to = dotnet.DateTimeOffsetType
	}
	date, ok := dotnet.ParseJSONDate(r.c, to, text)
	switch {
	case !ok:
		return text
	case r.dateKind == "utc":
		return dotnet.UTCDate(date.Time(nil))
	case r.dateKind == "local":
		return dotnet.LocalDate(r.c, date.Time(r.c))
	}
	return date
}
