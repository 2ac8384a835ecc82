package lsp

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func (c *client) completions() (labels []string) {
	for _, item := range ask[struct{ Items []struct{ Label string } }](c, "completion").Items {
		labels = append(labels, item.Label)
	}
	return labels
}

// TestCompletion lists what is offered and, after a minus, what is not. With neither, nothing may be.
func TestCompletion(t *testing.T) {
	for source, want := range map[string]string{
		"‸": "len file while -read",
		"let a = 1\nlet b = ‸\nlet c = 3\nfn f() {}":          "a f -b -c",
		"fn f(p) {\n  let a = 1\n  x‸\n  let b = 2\n}\nz = 1": "p a f z -b",
		"fn f(p) { let a = 1 }\n‸":                            "f -p -a",
		"for [k, v] in [] {\n  print(‸":                       "k v",
		"for k in ‸ {}":                                       "len -k",
		"match 1 { {a} => ‸, b => 2 }":                        "a -b",
		"try { 1 } catch oops { o‸ }":                         "oops",
		"let go = fn(n) => g‸":                                "go n",
		"let a = 1\n\"${‸}\"":                                 "a",
		"let a = 1\n`echo ${‸}`":                              "a",
		"let a = []\n[...‸]":                                  "a",
		"[1] | ‸":                                             "map -while",
		"fn f(a: ‸) {}":                                       "Int String -len",

		"file.‸": "read write -len -while",
		"dialect \"pwsh\"\npwsh.var(\"a\").b = pwsh.‸": "cast -len",
		"file.re‸(1)":                 "read",
		"let file = {a: 1}\nfile.‸":   "a -read",
		"let r = {a: {b: 1}}\nr?.a.‸": "b -a",
		"r = {}\nr.added = 1\nr.‸":    "added",

		"fn g() {\n  let r = {a: 1}\n  if r.‸\n}\n": "a",
		"if file.‸":                    "exists",
		"while !file.ex‸":              "exists",
		"for line in file.‸\nprint(1)": "read",
		"if file.‸{ 1 }":               "exists",
		"if ls() | any(.‸":             "size",
		"for item in l‸":               "ls -item",

		"ls() | where(.‸":                  "name size -len",
		"ls() | where(.si‸ > 1)":           "size",
		"below().‸\nfn below() { {a: 1} }": "a",
		"ls() | .‸":                        "size",
		"ls()\n  | map({n: .name})\n  | sort_by(.‸)\n  | len":    "n -size",
		"ls() | map(fn(f) => f.‸)":                               "size",
		"fn g() { ls() }\nlet fs = g()\nfor f in fs {\n  f.‸\n}": "size",
		"try { 1 } catch e { e.‸ }":                              "code message",

		"import \"lib.ish\"\n‸":                   "area unit -hidden",
		"import \"lib.ish\" as lib\n‸":            "lib -area",
		"import \"lib.ish\" as lib\nlib.‸":        "area unit -hidden -len",
		"import {area as sq} from \"lib.ish\"\n‸": "sq -area -unit",
		"import {unit, a‸} from \"lib.ish\"":      "area -hidden -len",

		"# le‸": "", "\"le‸\"": "", "\"${1} le‸\"": "", "`le‸`": "", "let le‸ = 1": "", "fn f(le‸) {}": "", "fn f(a) { a.‸ }": "",
	} {
		got := editing(t, source, "lib.ish", library).completions()
		for _, label := range strings.Fields(want) {
			if name, unwanted := strings.CutPrefix(label, "-"); slices.Contains(got, name) == unwanted {
				t.Errorf("%q: got %q of %d, want %s", source, got[:min(len(got), 8)], len(got), label)
			}
		}
		if want == "" && got != nil {
			t.Errorf("%q: got %d completions, want none", source, len(got))
		}
	}
}

func TestCompletionFindsTheNearestOfManyDeclarations(t *testing.T) {
	shadowed := strings.Repeat("let r = {old: 1}\n", maxExcerpt/8)
	c := editing(t, shadowed+"let r = {near: 1}\nlet r = {inner: r}\nr.inner.‸\n"+shadowed)
	c.expect(c.completions(), "near")
}

// TestCompletionRightAfterEdit compares that with the completion in a file that was opened as the edit left it.
func TestCompletionRightAfterEdit(t *testing.T) {
	const script = "let first = 1\nfn f(p) {\n  OLD\n}\n# Near.\nfn near(a, b) { {n: a} }\n# Far.\nfn far(c = 2) { near(c, 1) }\nlet last = 2\n"
	long := strings.Repeat("print(1)\n  ", 20)
	for _, edit := range [][2]string{{"x", "xy"}, {"xyz", "x"}, {"x", "far()."}, {"x", "print(far()."}, {"x", long + "l"}, {long, "near(1, 2)."}} {
		c := editing(t, strings.Replace(script, "OLD", edit[0], 1))
		c.diagnostics()
		c.replace("main.ish", edit[0], edit[1])
		got := ask[object](c, "completion")
		c.open("main.ish", strings.Replace(script, "OLD", edit[1]+cursorMark, 1))
		if diff := cmp.Diff(ask[object](c, "completion"), got); diff != "" || len(c.completions()) == 0 {
			t.Errorf("%q: %d completions\n%s", edit, len(c.completions()), diff)
		}
	}
}

func (c *client) hover() string {
	return ask[struct{ Contents protocol.MarkupContent }](c, "hover").Contents.Value
}

func TestHover(t *testing.T) {
	for source, want := range map[string][]string{
		"file.re‸ad('a')":                  {"file.read(path: String", "Effects: read_local"},
		"fi‸le.read('a')":                  {"module file", "read, "},
		"['a'] | ta‸ke(1)":                 {"take(items: Stream<T>", "Here it gives `Array<String>`", "Effects: pure"},
		"ls() | where(.si‸ze > 1)":         {".size: Int"},
		"let mut r‸ = {a: [1]}":            {"let mut r: {a: Array<Int>}"},
		"# Why.\nlet n = 1\nn‸ +":          {"let n: Int\n```\n\nWhy."},
		"fn f(n: Int) { n‸ }":              {"(parameter) n: Int"},
		"let f = fn(a) => `ls`\nf‸(1)":     {"fn f(a) -> String", "Effects: read_local, exec"},
		"import \"lib.ish\" as l\nl.area‸": {"fn area(side)", "The area of a square.", "Effects: pure"},

		"#!/bin/ish\n# One.\n# Two.\nfn f‸(a, b = 2) { len(ls()) }": {"fn f(a, b = 2) -> Int\n```\n\nOne.\nTwo.\n\nEffects: read_local"},
		"# Far.\n\n1 # Beside.\nfn f‸() -> Int { 1 }":               {"fn f() -> Int\n```\n\nEffects: pure"},
	} {
		got := editing(t, source, "lib.ish", library).hover()
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%q: got %q, want %q in it", source, got, part)
			}
		}
	}
}

func TestSignatureHelp(t *testing.T) {
	for source, want := range map[string]string{
		"take(‸":                    "items: Stream<T>",
		"take([1, 2]‸, 3)":          "items: Stream<T>",
		"take([1, 2], ‸)":           "n: Int",
		"take(len('a,b')‸":          "items: Stream<T>",
		"print(take([], ‸":          "n: Int",
		"[1] | take(‸)":             "n: Int",
		"'a' | file.write(‸)":       "path: String",
		"path_join('a', 'b', 'c‸')": "parts: String",
		"take([], 1)‸":              "",
		"ta‸ke([], 1)":              "",
		"map([], fn(x) { ‸ })":      "",

		"fn f(a = '😀', b: Int = 1) {}\nf(1, ‸)":  "b: Int = 1",
		"fn f(a, b, ...c) {}\n1 | f(‸)":          "b",
		"fn f(a, b, ...c) {}\n1 | f(2, 3, 4, ‸)": "...c",
		"import \"lib.ish\" as l\nl.area(‸":      "side",
	} {
		help := ask[struct {
			ActiveParameter int
			Signatures      []struct {
				Label      string
				Parameters []struct{ Label [2]uint32 }
			}
		}](editing(t, source, "lib.ish", library), "signatureHelp")
		got := ""
		for _, s := range help.Signatures {
			at := s.Parameters[help.ActiveParameter].Label
			got = s.Label[offsetIn(s.Label, protocol.Position{Character: at[0]}):offsetIn(s.Label, protocol.Position{Character: at[1]})]
		}
		if got != want {
			t.Errorf("%q: the active parameter is %q, want %q", source, got, want)
		}
	}
}

func TestQuickFixes(t *testing.T) {
	for source, want := range map[string]string{
		"print('😀', lenn‸([]))\nlenn([])": "print('😀', len([]))\nlenn([])",
		"‸ls() | where(.szie > 1)":        "ls() | where(.size > 1)",
		"file.raed‸('a')":                 "file.read('a')",
		"let n = 1\nprint(n, \"$n‸\")":    "let n = 1\nprint(n, \"${n}\")",
	} {
		c := editing(t, source)
		c.cursor["range"] = object{"start": c.cursor["position"], "end": c.cursor["position"]}
		var got []string
		for _, action := range ask[[]struct{ Edit protocol.WorkspaceEdit }](c, "codeAction") {
			got = append(got, c.edited("main.ish", action.Edit.Changes[c.uri("main.ish")]))
		}
		c.expect(got[:min(len(got), 1)], want)
	}
}
