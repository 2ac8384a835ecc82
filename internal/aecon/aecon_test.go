package aecon

import (
	"flag"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line asks for others.
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")
	m.Run()
}

// awkwardText is made of what means something in the format.
func awkwardText() *rapid.Generator[string] {
	pieces := []string{
		"a", "b c", "é", "è", "😀", "\xff", "\xc3", "\uFEFF", "\u2028", "\x00", " ", "\n", "\r", "\t", ",", `"`, `\`, ":", ": ", "=", ".",
		"[", "]", "{", "}", "/", "T", "...", "@", "@const ", "@page ", "@handle ", "@table", "0", "1", "-", "e", ".0", "null", "true",
		"/usr/share/doc/", "2026-01-02T", ".example.com",
	}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4), func(p []string) string { return strings.Join(p, "") })
}

func drawValue(t *rapid.T, depth int) value.Value {
	length := rapid.IntRange(0, 5)
	switch kind := rapid.IntRange(0, 8).Draw(t, "kind"); {
	case kind == 0 && depth > 0:
		return value.Array(drawRows(t, rapid.IntRange(1, 12).Draw(t, "rows"), depth-1))
	case kind == 1 && depth > 0:
		var fields value.RecordBuilder
		for range length.Draw(t, "fields") {
			fields.Set(awkwardText().Draw(t, "key"), drawValue(t, depth-1))
		}
		return fields.Build()
	case kind == 2 && depth > 0:
		return value.Array(drawColumn(t, length.Draw(t, "items"), depth-1))
	case kind == 3:
		return value.Int(rapid.Int64().Draw(t, "int"))
	case kind == 4:
		return value.Float(rapid.Float64().Draw(t, "float"))
	case kind == 5:
		return rapid.SampledFrom([]value.Value{
			value.Null(), value.Bool(true), value.Bool(false), value.Int(int64(math.MinInt64)), value.ArrayOf(), value.NewShape().New(),
		}).Draw(t, "constant")
	}
	return value.String(awkwardText().Draw(t, "text"))
}

// drawColumn makes values with one of the patterns that the directives look for.
func drawColumn(t *rapid.T, n, depth int) []value.Value {
	text := func() string { return awkwardText().Draw(t, "text") }
	pick := func(values []value.Value) func() value.Value {
		return func() value.Value { return rapid.SampledFrom(values).Draw(t, "pick") }
	}
	next := func() value.Value { return drawValue(t, depth) }
	switch rapid.IntRange(0, 8).Draw(t, "pattern") {
	case 0:
		return drawRows(t, n, depth-1)
	case 1:
		next = pick([]value.Value{next(), next(), next()}[:rapid.IntRange(1, 3).Draw(t, "distinct")])
	case 2:
		next = pick([]value.Value{value.String("one of 3 " + text()), value.String(text() + " 2 of three"), value.String(text() + "3, 3, 3"), next()})
	case 3:
		prefix, suffix := text()+text(), text()+text()
		next = func() value.Value { return value.String(prefix + text() + suffix) }
	case 4:
		folders := pick([]value.Value{value.String("a/b/c/d/e/f/"), value.String("1-2-3-4T"), value.String(text())})
		next = func() value.Value { return value.String(folders().Str() + text()) }
	case 5:
		count := rapid.SampledFrom([]int64{1e12, -1e12, math.MaxInt64 - 50}).Draw(t, "start")
		next = func() value.Value { count += rapid.Int64Range(-9, 20).Draw(t, "step"); return value.Int(count) }
	case 6:
		next = pick([]value.Value{value.Float(1), value.Float(math.Copysign(0, -1)), value.Float(0), value.Float(1e20), value.Float(2.5)})
	case 7:
		next = func() value.Value { return value.String(value.Int(rapid.Int64().Draw(t, "digits")).String()) }
	}
	return each(make([]struct{}, n), func(struct{}) value.Value { return next() })
}

func drawRows(t *rapid.T, n, depth int) []value.Value {
	rows := make([]value.RecordBuilder, n)
	last := make([]value.Value, n)
	for range rapid.IntRange(0, max(0, 3+depth)).Draw(t, "columns") {
		key := rapid.OneOf(awkwardText(), rapid.SampledFrom([]string{"a", "b", "a.b", "c"})).Draw(t, "key")
		values, twist := drawColumn(t, n, depth), rapid.IntRange(0, 5).Draw(t, "twist")
		for i, v := range values {
			if twist == 4 && last[i].IsString() {
				v = value.String(rapid.SampledFrom([]string{"", "src/", "/a/b/c/"}).Draw(t, "folder") + last[i].Str())
			}
			if last[i] = v; twist != 5 || rapid.Bool().Draw(t, "present") {
				rows[i].Set(key, v)
			}
		}
	}
	return each(rows, func(b value.RecordBuilder) value.Value { return b.Build() })
}

// literal shows the order of keys, and tells 2 from 2.0 and 0.0 from -0.0.
func literal(v value.Value) string {
	text, _ := value.AppendLiteral(nil, v, paidFor{})
	return string(text)
}

func roundTrip(t rapid.TB, v value.Value) string {
	text, err := Encode(v, paidFor{})
	if err != nil || !utf8.ValidString(text) {
		t.Fatalf("%s\nwas written as %q, %v", literal(v), text, err)
	}
	// As it is, as an editor on Windows saves it, and with the ends of its lines trimmed.
	trimmed := strings.Join(each(strings.Split(text, "\n"), func(line string) string { return strings.TrimRight(line, " \t") }), "\n")
	for _, saved := range []string{text, byteOrderMark + strings.ReplaceAll(text+"\n", "\n", "\r\n"), trimmed} {
		if back, err := Decode(saved, paidFor{}); err != nil || literal(back) != literal(v) {
			t.Fatalf("%s\nwas written as\n%s\nand read as\n%s, %v", literal(v), saved, literal(back), err)
		}
	}
	return text
}

func anyValueSurvives(t *rapid.T) { roundTrip(t, drawValue(t, 2)) }

func TestValuesSurviveARoundTrip(t *testing.T) { rapid.Check(t, anyValueSurvives) }

func TestTablesSurviveARoundTrip(t *testing.T) {
	var written strings.Builder
	rapid.Check(t, func(t *rapid.T) {
		written.WriteString(roundTrip(t, value.Array(drawRows(t, rapid.IntRange(1, 16).Draw(t, "rows"), 1))))
	})
	for _, word := range append(each(directives[:], func(d directive) string { return d.word }), nestWord, atWord) {
		if !strings.Contains(written.String(), "\n"+word+" ") {
			t.Errorf("no table used %s", word)
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add([]byte(strings.Repeat("\x00\x01\x7f\xff\x35", 200)))
	f.Fuzz(rapid.MakeFuzz(anyValueSurvives))
}

// FuzzDecode holds that any text is either a coded error or a value that survives a round trip.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		"a\tb.c\n@nest b\n@const k=1\tb.d=x\n@at 0\n@dict a: x\ty\n@same a\n@delta: b.c\n0\t100\n\t-1",
		"p\tn\tf\n@prefix p: /a/\n@suffix n: .go\n@ends p: n\n@ditto p\n@default f=2\n@type f:f\nb/c/\tx\t1\n.../\ty",
		"{a=x y \"b c\"=[ d e ] t=[@table\nu\tv\n@optional v\n1\n]}",
		`[{"a":"\ud83d\ude00\/"},-0.0,1e3,"\xff"]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := Decode(text, paidFor{}); err == nil {
			roundTrip(t, v)
		} else if !diag.Is(err, diag.BadValue) && diag.From(err).Code != value.TooDeep().Code {
			t.Fatal(err)
		}
	})
}
