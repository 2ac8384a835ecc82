package format

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line asks for others.
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")
	m.Run()
}

func newContext(t testing.TB) *builtin.Context {
	budget := host.NewBudget(context.Background(), host.Limits{})
	t.Cleanup(budget.Close)
	return &builtin.Context{Budget: budget}
}

// awkwardText is made of what means something in one format or another.
func awkwardText() *rapid.Generator[string] {
	pieces := []string{
		"a", "b c", "é", "😀", " ", "\n", "\n", "\r", "\t", ",", ";", "|", `"`, "'", `\`, "#", ":", "-", "---", "...", "=", "+", "@",
		"[", "]", "{", "}", "&", "*", "!", "?", ">", "<<", "%", "~", ".", "0", "1", "e", "null", "true", "no", "\x7f", "\u0085", "\u2028",
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(p []string) string { return strings.Join(p, "") })
}

func drawValue(t *rapid.T, depth int, nulls bool) value.Value {
	switch kind := rapid.IntRange(0, 6).Draw(t, "kind"); {
	case kind == 0 && depth > 0:
		return drawRecord(t, depth-1, nulls)
	case kind == 1 && depth > 0:
		items := make([]value.Value, rapid.IntRange(0, 3).Draw(t, "length"))
		for i := range items {
			items[i] = drawValue(t, depth-1, nulls)
		}
		return value.Array(items)
	case kind == 3:
		return value.Int(rapid.Int64().Draw(t, "int"))
	case kind == 4:
		return value.Float(rapid.Float64().Draw(t, "float"))
	case kind == 5:
		return value.Bool(rapid.Bool().Draw(t, "bool"))
	case kind == 6 && nulls:
		return value.Null()
	}
	return value.String(awkwardText().Draw(t, "text"))
}

func drawRecord(t *rapid.T, depth int, nulls bool) value.Value {
	var fields value.RecordBuilder
	for range rapid.IntRange(0, 4).Draw(t, "fields") {
		fields.Set(awkwardText().Draw(t, "key"), drawValue(t, depth, nulls))
	}
	return fields.Build()
}

func decodeAll(c *builtin.Context, f *codec, text string, options value.Value) (value.Value, error) {
	v, err := f.decode(c, source{text: value.String(text)}, options)
	if err != nil {
		return v, err
	}
	return v.Collect(c.Budget)
}

// checkRoundTrip compares literals, which show the order of keys and tell 2 from 2.0.
func checkRoundTrip(t *rapid.T, c *builtin.Context, f *codec, v, readOptions value.Value) {
	var text strings.Builder
	if err := f.encode(c, &text, v, value.Null()); err != nil {
		t.Fatal(err)
	}
	back, err := decodeAll(c, f, text.String(), readOptions)
	want, _ := value.AppendLiteral(nil, v, c.Budget)
	got, _ := value.AppendLiteral(nil, back, c.Budget)
	if err != nil || string(got) != string(want) {
		t.Fatalf("%s\nwas written as\n%s\nand read as %s, %v", want, &text, got, err)
	}
}

func TestDocumentsSurviveARoundTrip(t *testing.T) {
	c := newContext(t)
	for _, f := range []*codec{jsonCodec, yamlCodec, tomlCodec} {
		t.Run(f.name, rapid.MakeCheck(func(t *rapid.T) {
			checkRoundTrip(t, c, f, drawRecord(t, 3, f != tomlCodec), value.Null())
		}))
	}
}

func TestTablesSurviveARoundTrip(t *testing.T) {
	c := newContext(t)
	columns := []*rapid.Generator[value.Value]{
		rapid.Map(awkwardText(), value.String),
		rapid.Map(awkwardText(), value.String),
		rapid.Map(rapid.Int64(), value.Int[int64]),
		rapid.Map(rapid.Float64(), value.Float),
	}
	names := []string{"a;b", "=c", "int", "float"}
	for _, f := range []*codec{csvCodec, tsvCodec} {
		t.Run(f.name, rapid.MakeCheck(func(t *rapid.T) {
			width := rapid.IntRange(1, len(names)).Draw(t, "width")
			rows := make([]value.Value, rapid.IntRange(1, 4).Draw(t, "rows"))
			for i := range rows {
				var fields value.RecordBuilder
				for j, name := range names[:width] {
					fields.Set(name, columns[j].Draw(t, name))
				}
				rows[i] = fields.Build()
			}
			checkRoundTrip(t, c, f, value.Array(rows), value.NewShape("strings").New(value.Strings(names[:min(width, 2)])))
		}))
	}
}

func TestTOMLRefusesTheRedefinitionsThatTheLibraryDoes(t *testing.T) {
	c := newContext(t)
	line := rapid.Custom(func(t *rapid.T) string {
		form := rapid.SampledFrom([]string{"[%s]", "[[%s]]", "%s = 1", "%s = {}", "%s = [{}]", "%s = {a.b = 1, a.a = 2}"}).Draw(t, "form")
		return fmt.Sprintf(form, strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 1, 3).Draw(t, "key"), "."))
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(line, 1, 5).Draw(t, "lines"), "\n")
		_, err := decodeAll(c, tomlCodec, text, value.Null())
		if want := toml.Unmarshal([]byte(text), new(map[string]any)); (err == nil) != (want == nil) {
			t.Fatalf("%s\ngave %v, but the library gives %v", text, err, want)
		}
	})
}

func FuzzBadTextIsACodedError(f *testing.F) {
	for _, seed := range []string{
		"sep=;\r\nTitle\r\na;b\r\n\"1\";2,5\r\nTotal;3\r\n",
		"a: &x [1, {b: !!str 2}]\n? c\n: |\n  d\n<<: {e: *x}\n---\n- !T\n",
		"a.b = [1, {c = 2024-01-01}]\n[[d]]\n[d.e]\nf = 1e3\n",
	} {
		f.Add(seed)
	}
	c := newContext(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range codecs {
			if _, err := decodeAll(c, format, text, value.Null()); err != nil && !diag.Is(err, diag.BadValue) {
				t.Fatalf("%s: %v", format.name, err)
			}
		}
	})
}
