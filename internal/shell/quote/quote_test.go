package quote_test

import (
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/shell/internal/bashtest"
	"github.com/ish-lang/ish/internal/shell/quote"
)

func TestQuotingAgreesWithBash(t *testing.T) {
	var batch bashtest.Batch
	random := bashtest.NewSource()
	pieces := strings.Split("aZ0 \t\n\r\a\x1b\x7f'\"\\`$!#~=:,;&|<>(){}[]*?^%+-@/.é日\u00a0\u200b\u0085\xff", "")
	for range 1500 {
		s := random.Join(3, pieces...)
		batch.Add(quote.Single(s)+"|"+quote.Backslash(s)+"|declare -- x="+quote.Double(s)+"\nalias a="+quote.Verbatim(s)+"\n"+
			"+ : "+quote.Traced(s)+"\n+ set +x\n", s)
	}
	batch.Compare(t, `BASH_XTRACEFD=1; f() { x=$1; printf '%s|%q|' "${x@Q}" "$x"; declare -p x; alias a="$x" a; set -x; : "$x"; set +x; }`)
}

func TestEscapesAgreeWithBash(t *testing.T) {
	var batch bashtest.Batch
	random := bashtest.NewSource()
	pieces := strings.Fields(`\ \\ \a \e \E \n \' \" \? \0 \1 \7 \8 \x \x{ } \u \U \c \z 0 1 4 7 9 a F g ? 00e9 d800`)
	for range 2000 {
		s := "." + random.Join(5, pieces...)
		want := []byte(quote.Decode(s))
		for _, style := range []quote.Style{quote.Echo, quote.Format, quote.Argument} {
			want, _ = quote.AppendDecoded(append(want, '|'), s, style)
		}
		batch.Add(string(want)+"|", s)
	}
	batch.Compare(t, `f() { printf '%s|' "${1@E}"; echo -ne "$1"; printf "|$1"; printf '|%b' "$1"; printf '|'; }`)
}

func TestIfNeeded(t *testing.T) {
	for s, want := range map[string]string{"a,b=c": "a,b=c", "": "''", "a b": "'a b'", "a\nb": `$'a\nb'`, "~": "'~'", "a~#": "a~#"} {
		if got := quote.IfNeeded(s); got != want {
			t.Errorf("IfNeeded(%q) = %s, want %s", s, got, want)
		}
	}
}
