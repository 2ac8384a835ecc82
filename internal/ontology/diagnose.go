package ontology

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Diagnose gives what is needed to mend a failed call. caught is a Record with a code, as catch binds one.
func Diagnose(library *builtin.Library, caught value.Value) value.Value {
	text := func(name string) string {
		if v := builtin.Option(caught, name); v.IsString() {
			return v.Str()
		}
		return ""
	}
	e := diag.New(diag.Code(text("code")), "")
	e.Hint, e.Builtin = text("hint"), text("builtin")
	if retryable := builtin.Option(caught, "retryable"); retryable.Kind() == value.BoolKind {
		e.Retryable = retryable.IsTrue()
	}
	if names := builtin.Option(caught, "did_you_mean"); names.IsArray() {
		for _, name := range names.Items() {
			if name.IsString() {
				e.DidYouMean = append(e.DidYouMean, name.Str())
			}
		}
	}
	d := library.Lookup(e.Builtin)
	if e.Code == diag.UnknownBuiltin && len(e.DidYouMean) > 0 {
		d = library.Lookup(e.DidYouMean[0])
	}

	var fields value.RecordBuilder
	fields.Set("code", value.String(string(e.Code)))
	fields.Set("retryable", value.Bool(e.Retryable))
	if d != nil && e.Hint == d.Signature {
		e.Hint = text("message") // the signature follows, and need not be paid for twice
	}
	fields.Set("hint", value.String(e.Advice()))
	if e.DidYouMean != nil {
		fields.Set("did_you_mean", value.Strings(e.DidYouMean))
	}
	for _, name := range []string{"expected", "got", "approval"} {
		if v := builtin.Option(caught, name); !v.IsNull() {
			fields.Set(name, v)
		}
	}
	if d != nil {
		fields.Set("builtin", value.String(d.FunctionName()))
		fields.Set("signature", value.String(d.Signature))
		fields.Set("effect", value.String(Effect(d)))
		fields.Set("example", value.String(firstExample(d)))
	}
	return fields.Build()
}

// firstExample cuts the example after the first result that it states.
func firstExample(d *builtin.Decl) string {
	lines := strings.Split(strings.TrimSpace(d.Example), "\n")
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "#=>") }); i >= 0 {
		lines = lines[:i+1]
	}
	return strings.Join(lines, "\n")
}
