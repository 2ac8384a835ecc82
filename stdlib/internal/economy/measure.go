package economy

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/summary"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/internal/value"
)

var measures = []*builtin.Decl{
	{
		Signature: "tokens(value: Any) -> Int",
		Effects:   effect.Pure,
		Summary:   "Counts the cl100k tokens of a String, or of another value's AECON.",
		Example:   `tokens("hello world")  #=> 2`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			n, err := summary.Tokens(args[0], c.Budget)
			return value.Int(n), err
		},
	},
	{
		Signature: "budget(value: Any, max_tokens: Int, cursor?: Int) -> {page: Array | String, next_cursor: Int | Null, page_tokens: Int, " +
			"truncated: Bool, from?: Int, shown?: Int, total?: Int, elided?: Int, total_tokens?: Int, elided_chars?: Int}",
		Effects: effect.Pure,
		Summary: "Gives the page of a value that fits a number of tokens; pass `next_cursor` for the next.",
		Detail: "A page of an Array has at least one item, and `from`, `shown`, `total` and `elided` count items. " +
			"Any other value is paged as text, by characters, and has `total_tokens` and `elided_chars`.",
		Example: "let first = range(1000) | budget(50)\nfirst.page_tokens <= 50  #=> true\n" +
			"budget(\"one two three\", 2, 4).page  #=> \"two three\"",
		Run: page,
	},
	{
		Signature: "digest(value: Any) -> {kind: String, full_tokens: Int, compact_tokens: Int, len?: Int, element?: String, " +
			"sample?: Array, keys?: Array<String>, shape?: String, preview?: String, value?: Any}",
		Effects: effect.Pure,
		Summary: "Describes a value in few tokens, however large it is.",
		Detail: "`full_tokens` is its cost as JSON, and `compact_tokens` as an agent is shown it. An Array has `len`, `element` and a `sample` of two; " +
			"a Record `len`, its first 40 `keys` and `shape`; a String `len` and `preview`; anything else its `value`.",
		Example: `digest([{id: 1}, {id: 2, note: "x"}]).element  #=> "record{id:int,note?:str}"`,
		Run:     digest,
	},
}

func page(c *builtin.Context, args []value.Value) (value.Value, error) {
	limit, cursor := int(args[1].Int()), 0
	if args[2].IsInt() {
		cursor = int(args[2].Int())
	}
	switch {
	case limit < 1:
		return value.Null(), diag.New(diag.BadArg, "max_tokens must be at least 1, not %d", limit)
	case cursor < 0:
		return value.Null(), diag.New(diag.BadArg, "the cursor cannot be negative").WithHint("give the next_cursor of the page before")
	}
	return summary.Page(args[0], limit, cursor, c.Budget)
}

func digest(c *builtin.Context, args []value.Value) (value.Value, error) {
	const sampled, mostKeys, previewLength = 2, 40, 60
	v := args[0]
	full, err := fullTokens(c, v)
	if err != nil {
		return value.Null(), err
	}
	compact, err := summary.Tokens(v, c.Budget)
	if err != nil {
		return value.Null(), err
	}
	var record value.RecordBuilder
	record.Set("kind", value.String(strings.ToLower(v.TypeName())))
	record.Set("full_tokens", value.Int(full))
	record.Set("compact_tokens", value.Int(compact))
	length, hasLength := value.Len(v, c.Runes)
	if hasLength {
		record.Set("len", value.Int(length))
	}
	switch {
	case v.IsArray():
		sample := make([]value.Value, min(length, sampled))
		for i := range sample {
			sample[i] = summary.Sample(v.Items()[i])
		}
		record.Set("element", value.String(summary.Shape(v.Items()...)))
		record.Set("sample", value.Array(sample))
	case v.IsRecord():
		record.Set("keys", value.Strings(v.Record().Keys()[:min(length, mostKeys)]))
		record.Set("shape", value.String(summary.Shape(v)))
	case v.IsString():
		record.Set("preview", value.String(v.Str()[:c.Runes.Offset(v.Str(), min(length, previewLength))]))
	default:
		record.Set("value", v)
	}
	return record.Build(), nil
}

// fullTokens gives the cost of v as JSON, or as a literal if JSON cannot hold it.
func fullTokens(c *builtin.Context, v value.Value) (int, error) {
	text, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, c.Budget)
	if diag.Is(err, diag.BadValue) {
		text, err = value.AppendLiteral(nil, v, c.Budget)
	}
	if err != nil {
		return 0, err
	}
	return tokens.CountWithin(string(text), c.Budget)
}
