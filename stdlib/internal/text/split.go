package text

import (
	"math"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

var splitting = []*builtin.Decl{
	{
		Signature: "split(text: String, separator?: String, limit?: Int) -> Array<String>",
		Aliases:   []string{"str.split"},
		Effects:   effect.Pure,
		Summary:   "Splits text at each separator.",
		Detail: `An empty separator gives characters, and none gives words. ` +
			`The limit is the greatest number of pieces, and the last piece holds all the rest.`,
		Example: `"a,b,,c" | split(",")  #=> ["a", "b", "", "c"]
"a,b,c" | split(",", 2)  #=> ["a", "b,c"]
" 42  sleep 10" | split(null, 2)  #=> ["42", "sleep 10"]`,
		Run: split,
	},
	{
		Signature: "split_once(text: String, separator: String) -> Array<String> | Null",
		Aliases:   []string{"str.split_once"},
		Effects:   effect.Pure,
		Summary:   "Gives what comes before and after the first separator, or null if there is none.",
		Example: `"query=a=b" | split_once("=")  #=> ["query", "a=b"]
"query" | split_once("=")  #=> null`,
		Run: splitOnce(strings.Index),
	},
	{
		Signature: "rsplit_once(text: String, separator: String) -> Array<String> | Null",
		Aliases:   []string{"str.rsplit_once"},
		Effects:   effect.Pure,
		Summary:   "Gives what comes before and after the last separator, or null if there is none.",
		Example:   `"[::1]:8080" | rsplit_once(":")  #=> ["[::1]", "8080"]`,
		Run:       splitOnce(strings.LastIndex),
	},
	{
		Signature: "lines(text: Text) -> Stream<String>",
		Aliases:   []string{"str.lines"},
		Effects:   effect.Pure,
		Summary:   "Splits text into lines, without their LF or CRLF.",
		Detail:    "A final line end adds no empty line. A command's lines arrive as it prints them.",
		Example:   `"a\r\n\nb\n" | lines  #=> ["a", "", "b"]`,
		Run:       lines,
	},
	{
		Signature: "words(text: String) -> Array<String>",
		Aliases:   []string{"str.words"},
		Effects:   effect.Pure,
		Summary:   "Splits text at runs of white space.",
		Example:   `" one  two\tthree\n" | words  #=> ["one", "two", "three"]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return splitWords(c, args[0].Str(), math.MaxInt)
		},
	},
	{
		Signature: "chars(text: String) -> Stream<String>",
		Aliases:   []string{"str.chars"},
		Effects:   effect.Pure,
		Summary:   "Splits text into its code points.",
		Example:   `"né!" | chars  #=> ["n", "é", "!"]`,
		Run:       chars,
	},
	{
		Signature: `join(items: Stream<String | Number | Bool | Null>, separator: String = "") -> String`,
		Aliases:   []string{"str.join"},
		Effects:   effect.Pure,
		Summary:   "Joins items into one String, with the separator between them.",
		Example:   `["a", 1, true] | join(", ")  #=> "a, 1, true"`,
		Run:       join,
	},
}

func split(c *builtin.Context, args []value.Value) (value.Value, error) {
	limit, err := pieceLimit(args[2])
	if err != nil {
		return value.Null(), err
	}
	if args[1].IsNull() {
		return splitWords(c, args[0].Str(), limit)
	}
	text, separator := args[0].Str(), args[1].Str()
	count := strings.Count(text, separator) + 1
	if separator == "" {
		count -= 2 // Count finds it at both ends as well
	}
	count = min(count, limit)
	if err := c.Budget.Reserve(count * value.Size); err != nil {
		return value.Null(), err
	}
	pieces := make([]value.Value, count)
	for i := range pieces {
		var size int
		switch {
		case i == count-1:
			pieces[i] = value.String(text)
			continue
		case separator == "":
			size = len(firstCharacter(text))
		default:
			size = strings.Index(text, separator)
		}
		pieces[i], text = value.String(text[:size]), text[size+len(separator):]
	}
	return value.Array(pieces), nil
}

// pieceLimit refuses 1, which would split nothing, and by which Python means one split.
func pieceLimit(limit value.Value) (int, error) {
	switch {
	case limit.IsNull():
		return math.MaxInt, nil
	case limit.Int() < 2:
		return 0, diag.New(diag.BadArg, "limit must be at least 2, not %d", limit.Int()).
			WithHint("the limit counts pieces, so 2 splits once")
	}
	return int(min(limit.Int(), math.MaxInt)), nil
}

func splitWords(c *builtin.Context, text string, limit int) (value.Value, error) {
	count := 0
	for range strings.FieldsSeq(text) {
		if count++; count == limit {
			break
		}
	}
	if err := c.Budget.Reserve(count * value.Size); err != nil {
		return value.Null(), err
	}
	words := make([]value.Value, 0, count)
	for word := range strings.FieldsSeq(text) {
		if limit < math.MaxInt {
			if text = strings.TrimLeftFunc(text, unicode.IsSpace); len(words) == limit-1 {
				return value.Array(append(words, value.String(text))), nil
			}
			text = text[len(word):]
		}
		words = append(words, value.String(word))
	}
	return value.Array(words), nil
}

func splitOnce(index func(text, separator string) int) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		text, separator := args[0].Str(), args[1].Str()
		if separator == "" {
			return value.Null(), diag.New(diag.BadArg, "the separator is empty")
		}
		at := index(text, separator)
		if at < 0 {
			return value.Null(), nil
		}
		return value.ArrayOf(value.String(text[:at]), value.String(text[at+len(separator):])), nil
	}
}

func lines(c *builtin.Context, args []value.Value) (value.Value, error) {
	text := args[0]
	return value.Stream(func(yield func(value.Value) error) error {
		return eachLine(c, text, yield)
	}).Value(), nil
}

// eachLine yields the lines of a String or Text.
func eachLine(c *builtin.Context, text value.Value, yield func(value.Value) error) error {
	if !text.IsString() {
		reader := text.TextReader()
		defer reader.Close()
		return textio.EachLine(reader, c.Budget, func(line []byte) error { return yield(value.String(string(line))) })
	}
	for line := range strings.Lines(text.Str()) {
		content, _ := cutLineEnd(line)
		if err := yield(value.String(content)); err != nil {
			return err
		}
	}
	return nil
}

// eachLineOrItem yields the lines of a String or Text, or the Strings in an Array or a Stream.
func eachLineOrItem(c *builtin.Context, input value.Value, yield func(line string) error) error {
	each := func(item value.Value) error {
		if !item.IsString() {
			return diag.New(diag.BadArg, "each line must be a String, not %s", value.Describe(item)).
				WithHint("pick the field that holds the text, as with | .text")
		}
		return yield(item.Str())
	}
	if input.HasText() {
		return eachLine(c, input, each)
	}
	return input.Each(each)
}

// cutLineEnd parts a line from its LF or CRLF, if it has one.
func cutLineEnd(line string) (content, end string) {
	content, ended := strings.CutSuffix(line, "\n")
	if ended {
		content = strings.TrimSuffix(content, "\r")
	}
	return content, line[len(content):]
}

func chars(_ *builtin.Context, args []value.Value) (value.Value, error) {
	text := args[0].Str()
	return value.Stream(func(yield func(value.Value) error) error {
		for char := range characters(text) {
			if err := yield(value.String(char)); err != nil {
				return err
			}
		}
		return nil
	}).Value(), nil
}

func join(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, separator := args[0], args[1].Str()
	out := value.Buffer{Meter: c.Budget}
	if items.IsArray() {
		if err := out.Grow(joinedSize(items.Items(), separator)); err != nil {
			return value.Null(), err
		}
	}
	index := 0
	err := items.Each(func(item value.Value) error {
		text, ok := scalarText(item)
		if !ok {
			return diag.New(diag.BadArg, "item %d is %s, which cannot be joined", index, value.Describe(item)).
				WithHint("make each item a String first, as with | .name, flatten or map(to_json)")
		}
		if index++; index == 1 {
			return write(&out, text)
		}
		return write(&out, separator, text)
	})
	return value.String(out.String()), err
}

// joinedSize is exact when all the items are Strings.
func joinedSize(items []value.Value, separator string) int {
	size := len(separator) * max(len(items)-1, 0)
	for _, item := range items {
		if item.IsString() {
			size += len(item.Str())
		}
	}
	return size
}
