package sh_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ish-lang/ish/compiler"
	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/internal/golden"
	"github.com/ish-lang/ish/transpile/sh"
)

func samples(t testing.TB) map[string]string { return golden.Samples(t, "testdata/*sh") }

// TestReadability holds the text and the notes of everyday scripts to their golden files.
func TestReadability(t *testing.T) {
	for path, script := range samples(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			result := sh.Translate(&diag.Source{Name: path, Text: script}, sh.Options{Zsh: filepath.Ext(path) == ".zsh", ForReading: true})
			if result.Err != nil {
				t.Fatal(result.Err)
			}
			got := ishfmt.Format(&ast.File{Dialect: result.File.Dialect, Body: result.File.Body}) + "--- notes\n"
			for _, note := range result.Notes {
				got += fmt.Sprintf("%d: %s\n", note.Line, note.Text)
			}
			golden.Check(t, path, got)
		})
	}
}

func TestNestedBracesAreBounded(t *testing.T) {
	script := "echo " + strings.Repeat("{a,b}$(echo ", 40) + "x" + strings.Repeat(")", 40)
	if err := sh.Translate(&diag.Source{Text: script}, sh.Options{}).Err; err == nil || !strings.Contains(err.Message, "too many words") {
		t.Errorf("the error is %v", err)
	}
}

// FuzzTranslate holds that any text at all becomes sound bytecode, if only to report a syntax error.
func FuzzTranslate(f *testing.F) {
	for _, script := range samples(f) {
		f.Add(script)
	}
	for _, script := range []string{
		`f() { local a=(1 "$@") i; for ((i = 0; i < 2; i++)); do a[i]+=${a[-1]:-x}; continue 2; done; }`,
		`while read -r x || break; do case $x in a) ;& *) ! return ;;& esac; done <<E` + "\n$? `x`\nE",
		`x=1; time { echo ${x/#a/b} ${!x} ${#x} ${x:1:2} ${x@Q} {1..3}; } |& [[ $x =~ ^a$ && -v x ]] &`,
		`set -eu; trap 'echo $x' ERR; declare -A m=([k]=1); select s in <(a); do ((m[k] ? x++ : (x /= 2))); done`,
		`for a b (1 2) { repeat $a { (( h[$b]++, x = [#2] $a ** .5 )) || break 2 } always { () { continue } $x } } &|`,
	} {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		for _, options := range []sh.Options{{}, {ForReading: true}, {Zsh: true}, {Zsh: true, ForReading: true}} {
			file := sh.Translate(&diag.Source{Name: "fuzz", Text: script}, options).File
			program, err := compiler.Compile(resolve.File(file, resolve.Options{Library: stdlib.Library()}))
			if err == nil {
				err = bytecode.Verify(program)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	})
}
