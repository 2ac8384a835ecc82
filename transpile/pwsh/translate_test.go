package pwsh_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ish-lang/ish/compiler"
	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/internal/golden"
	"github.com/ish-lang/ish/transpile/pwsh"
)

func translate(script string, options pwsh.Options) pwsh.Result {
	options.Catalog = stdlib.Library().Dialect("pwsh").Catalog
	return pwsh.Translate(&diag.Source{Name: "test.ps1", Text: script}, options)
}

func text(file *ast.File) string {
	return ishfmt.Format(&ast.File{Dialect: file.Dialect, Body: file.Body})
}

func samples(t testing.TB) map[string]string { return golden.Samples(t, "testdata/*.ps1") }

// TestReadability holds the text and the notes of everyday scripts to their golden files.
func TestReadability(t *testing.T) {
	for path, script := range samples(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			result := translate(script, pwsh.Options{ForReading: true})
			if result.Err != nil {
				t.Fatal(result.Err)
			}
			got := text(result.File) + "--- notes\n"
			for _, note := range result.Notes {
				got += fmt.Sprintf("%d: %s\n", note.Line, note.Text)
			}
			golden.Check(t, path, got)
		})
	}
}

func TestWhatIsUnsupportedIsReported(t *testing.T) {
	for script, want := range map[string]string{
		"'a'\nStart-Job { 1 }":                                "error 2:1 Start-Job",
		"1; get-service sshd":                                 "warning 1:4 Get-Service is only",
		"function Get-Service { }; Get-Service":               "",
		"Get-ChildItem -Bogus":                                "warning 1:15 'Bogus'",
		"Get-Content log -Wait":                               "error 1:17 -Wait",
		"using module ./lib.psm1; [Widget]::new()":            "",
		"$x = [No.Such]::new()":                               "error 1:7 [No.Such]",
		"New-Object No.Such":                                  "error 1:1 [No.Such]",
		"[math]::Nope(1)":                                     "error 1:1 Nope",
		"sleep 1 &":                                           "error 1:1 background job",
		"#Requires -Version 9":                                "error 1:20 -version 9",
		"function f { dynamicparam { } }; f":                  "error 1:27 dynamicparam",
		"function f { Start-Job }; function g { f }; g":       "error 1:14 Start-Job",
		"function f { Start-Job }":                            "warning 1:14 Start-Job",
		"if ($IsWindows) { Start-Job }":                       "warning 1:19 Start-Job",
		"try { [No.Such]1 } catch { }":                        "warning 1:8 [No.Such]",
		"if (!(Get-Command Start-Job)) { exit }; Start-Job":   "warning 1:41 Start-Job",
		". ./lib.ps1; [Widget]::new()":                        "warning 1:15 [Widget]",
		"function Start-Job { }; Start-Job":                   "",
		"[Widget[]]$w = @(); class Widget { }":                "",
		"using namespace System.Text; [StringBuilder]::new()": "",
	} {
		result := translate(script, pwsh.Options{})
		kind, found := "error", result.Err
		if found == nil && len(result.Warnings) > 0 {
			kind, found = "warning", result.Warnings[0]
		}
		if found == nil {
			if want != "" {
				t.Errorf("%s: nothing is reported, want %s", script, want)
			}
			continue
		}
		line, column := found.Source.Position(found.Range.Start)
		about, ok := strings.CutPrefix(want, fmt.Sprintf("%s %d:%d ", kind, line, column))
		if !ok || !strings.Contains(found.Message, about) {
			t.Errorf("%s: got the %s %v, want %q", script, kind, found, want)
		}
	}
}

func compiles(file *ast.File) error {
	program, err := compiler.Compile(resolve.File(file, resolve.Options{Library: stdlib.Library()}))
	if err != nil {
		return err
	}
	return bytecode.Verify(program)
}

// FuzzTranslate holds that whatever is translated becomes sound bytecode, directly and through its text.
func FuzzTranslate(f *testing.F) {
	for _, script := range samples(f) {
		f.Add(script)
	}
	for _, script := range []string{
		`:a for ($i = 0; ($j = $i++); $i--, $j++) { $x = $(continue a); 1 | % { break }; return $x }`,
		`trap { continue } $a, ($b, [int]$c) = $h.x[0] ??= ${d}?[1]?.e; switch -Regex ($a) { { $_ } { $_ = 1 } default { & { $_ } } }`,
		`function f($a, [int]$b = ($c = $a)) { begin { $b++ } process { . { $script:a += $_ } } } f -a:1 @args 2>&1 > $null`,
		`class A : B { static [int]$N = 1; A($x) : base($x) { $this.y = { $this } } } class B { } do { [A]::N-- } until (1)`,
	} {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		for _, options := range []pwsh.Options{{}, {Open: true}, {ForReading: true}} {
			result := translate(script, options)
			if result.Err != nil {
				continue
			}
			if err := compiles(result.File); err != nil {
				t.Fatal(err)
			}
			if !options.ForReading {
				continue
			}
			printed := text(result.File)
			file, err := grammar.Parse(&diag.Source{Name: "test.ish", Text: printed})
			if err == nil {
				err = compiles(file)
			}
			if err != nil {
				t.Fatalf("%v in:\n%s", err, printed)
			}
		}
	})
}
