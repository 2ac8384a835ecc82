package jsonvalue

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// limit is a Meter that refuses any one request above itself.
type limit int

func (l limit) Reserve(bytes int) error {
	if bytes > int(l) {
		return diag.New(diag.BudgetExceeded, "too much")
	}
	return nil
}

const roomy limit = 1 << 30

// plain gives v as encoding/json would decode it.
func plain(v value.Value) any {
	switch v.Kind() {
	case value.BoolKind:
		return v.IsTrue()
	case value.IntKind, value.FloatKind:
		return v.Number()
	case value.StringKind:
		return v.Str()
	case value.ArrayKind:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, plain(item))
		}
		return items
	case value.RecordKind:
		fields := map[string]any{}
		for key, field := range v.Record().All() {
			fields[key] = plain(field)
		}
		return fields
	default:
		return nil
	}
}

func FuzzAgainstEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, -0, 2.0, 1e3, -1.5E-7, null, true, false], "b": {"a": 1, "a": {}}, "": []}`,
		`"\ud83d\ude00 \ud83d \ude00\u0041 \"\\\/\b\f\n\r\t é <&> \u0000"`,
		`[9223372036854775807, -9223372036854775808, 9223372036854775808, 1e999]`,
		`[1,]`, `{"a":1,}`, `01`, `-`, `1.`, `1e+`, `"\x"`, `"\u12"`, `"\u+123"`, "\"\t\"", `nul`, `{} {}`, "1\x00", ` `,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d := Decoder{Meter: roomy, BigInts: BigIntsAsFloats}
		got, err := d.Decode(text)
		var want any
		wantErr := json.Unmarshal([]byte(strings.TrimPrefix(text, byteOrderMark)), &want)
		if wantErr != nil || !utf8.ValidString(text) {
			if !diag.Is(err, diag.BadValue) {
				t.Fatalf("got %v, %v; encoding/json says %v", got, err, wantErr)
			}
			return
		}
		if err != nil || !reflect.DeepEqual(plain(got), want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
		for _, options := range []Options{{}, {Indent: 1, SortKeys: true}} {
			encoded, err := Append(nil, got, options, roomy)
			if err != nil || !json.Valid(encoded) {
				t.Fatalf("encoded as %s, %v", encoded, err)
			}
			if again, err := d.Decode(string(encoded)); err != nil || !value.Equal(again, got) {
				t.Fatalf("%s came back as %v, %v", encoded, again, err)
			}
		}
	})
}

func TestSharedPartsEndInTheBudgetError(t *testing.T) {
	v := value.Int(1)
	for range 60 {
		v = value.ArrayOf(v, v)
	}
	if _, err := Append(nil, v, Options{}, limit(1<<20)); !diag.Is(err, diag.BudgetExceeded) {
		t.Fatalf("got %v", err)
	}
}

func benchmarkText() string {
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, `,{"id": %d, "user": {"name": "user %d", "admin": false}, "tags": ["a", "b\n"], "score": %d.25}`, i, i, i)
	}
	return "[" + text.String()[1:] + "]"
}

func BenchmarkDecode(b *testing.B) {
	text := benchmarkText()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Decode(text, roomy); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	text := benchmarkText()
	v, _ := Decode(text, roomy)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Append(nil, v, Options{}, roomy); err != nil {
			b.Fatal(err)
		}
	}
}
