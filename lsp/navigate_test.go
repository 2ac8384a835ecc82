package lsp

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

const library = "\ufeffpub let unit = 1\n# The area of a square.\npub fn area(side) { side * side }\nfn hidden() {}\n"

func (c *client) places(locations []protocol.Location) (places []string) {
	for _, l := range locations {
		name := c.name(l.URI)
		places = append(places, fmt.Sprintf("%s:%d %s", name, l.Range.Start.Line+1, c.excerpt(name, l.Range)))
	}
	return places
}

// rename gives the new text of each file that changes.
func (c *client) rename(name string) (map[string]string, error) {
	var result protocol.WorkspaceEdit
	c.cursor["newName"] = name
	if err := c.try("textDocument/rename", c.cursor, &result); err != nil {
		return nil, err
	}
	changed := map[string]string{}
	for uri, edits := range result.Changes {
		changed[c.name(uri)] = c.edited(c.name(uri), edits)
	}
	return changed, nil
}

func TestDefinition(t *testing.T) {
	for source, want := range map[string][]string{
		"let a = 1\nlet a = ‸a\na":                        {"main.ish:1 a"},
		"let a = 1\nlet a = a\na‸":                        {"main.ish:2 a"},
		"f‸()\nfn f() {}":                                 {"main.ish:2 f"},
		"fn f(\n  n,\n) {\n  \"😀${n‸}\" +\n}":             {"main.ish:2 n"},
		"let n = 1\nprint({n‸})":                          {"main.ish:1 n"},
		"top: while true {\n  break to‸p\n}":              {"main.ish:1 top"},
		"import \"lib.ish\"\nun‸it":                       {"lib.ish:1 unit"},
		"import \"lib.ish\" as lib\nlib.ar‸ea(1)":         {"lib.ish:3 area"},
		"import \"lib.ish\" as lib\nl‸ib.area(1)":         {"main.ish:1 lib"},
		"import {area as size} from \"lib.ish\"\nsi‸ze()": {"lib.ish:3 area"},
		"import \"li‸b.ish\"":                             {"lib.ish:1 "},
		"le‸n([])":                                        nil,
	} {
		c := editing(t, source, "lib.ish", library)
		c.expect(c.places(ask[[]protocol.Location](c, "definition")), want...)
	}
}

func TestReferences(t *testing.T) {
	c := editing(t, "import \"lib.ish\" as lib\nlib.are‸a(1)\nlet area = 2", "lib.ish", library,
		"sub/alias.ish", "import {area as size} from \"../lib.ish\"\nsize(2)",
		"other.ish", "import \"sub/alias.ish\"\nfn area() {}",
		".gitignore", "out\n", "out/copy.ish", "import \"../lib.ish\"\narea(1)")
	uses := []string{"main.ish:2 area", "sub/alias.ish:1 area", "sub/alias.ish:1 size", "sub/alias.ish:2 size"}
	c.expect(c.places(ask[[]protocol.Location](c, "references")), uses...)
	c.cursor["context"] = object{"includeDeclaration": true}
	c.expect(c.places(ask[[]protocol.Location](c, "references")), append([]string{uses[0], "lib.ish:3 area"}, uses[1:]...)...)
}

func TestHighlights(t *testing.T) {
	c := editing(t, "let mut n = 0\nn += 1\nprint(n‸, fn(n) => n)")
	var got []string
	for _, h := range ask[[]protocol.DocumentHighlight](c, "documentHighlight") {
		got = append(got, fmt.Sprint(h.Range.Start.Line, *h.Kind == protocol.DocumentHighlightKindWrite))
	}
	c.expect(got, "0 true", "1 true", "2 false")
}

func TestRenameInOneFile(t *testing.T) {
	for source, want := range map[string]string{
		"let a‸ = 1\nprint(\"😀${a}\", `echo ${a}`, fn(a) => a)": "let z = 1\nprint(\"😀${z}\", `echo ${z}`, fn(a) => a)",
		"let a‸ = 1\nlet r = {a, [a]: a}\nr.a":                  "let z = 1\nlet r = {a: z, [z]: z}\nr.a",
		"let {a, b: c} = {}\na‸":                                "let {a: z, b: c} = {}\nz",
		"match 1 { [a] | {a} => a‸ }":                           "match 1 { [z] | {a: z} => z }",
		"fn f() { a‸ }\na = 1\na += 1":                          "fn f() { z }\nz = 1\nz += 1",
		"fn f(z) { z }\nlet a‸ = f(1)":                          "fn f(z) { z }\nlet z = f(1)",
		"a: for a in [] { continue a‸ }":                        "z: for a in [] { continue z }",
		"import \"lib.ish\" as a\na‸.unit":                      "import \"lib.ish\" as z\nz.unit",
		"import {unit as a} from \"lib.ish\"\n[a‸, {a}]":        "import {unit as z} from \"lib.ish\"\n[z, {a: z}]",
	} {
		c := editing(t, source, "lib.ish", library)
		c.expect([]string{ask[protocol.RangeWithPlaceholder](c, "prepareRename").Placeholder}, "a")
		got, err := c.rename("z")
		if diff := cmp.Diff(map[string]string{"main.ish": want}, got); diff != "" {
			t.Errorf("%q: %v\n%s", source, err, diff)
		}
	}
}

func TestRenameAcrossImports(t *testing.T) {
	c := editing(t, "import {unit} from \"lib.ish\"\nprint({un‸it})", "lib.ish", library,
		"all.ish", "import \"lib.ish\"\nunit",
		"alias.ish", "import {unit as one} from \"lib.ish\"\none",
		"module.ish", "import \"lib.ish\" as lib\nlet unit = lib.unit",
		"unrelated.ish", "let unit = (")
	got, err := c.rename("metre")
	c.must(err)
	if diff := cmp.Diff(map[string]string{
		"main.ish":   "import {metre} from \"lib.ish\"\nprint({unit: metre})",
		"lib.ish":    strings.Replace(library, "\ufeffpub let unit", "pub let metre", 1),
		"all.ish":    "import \"lib.ish\"\nmetre",
		"alias.ish":  "import {metre as one} from \"lib.ish\"\none",
		"module.ish": "import \"lib.ish\" as lib\nlet unit = lib.metre",
	}, got); diff != "" {
		t.Error(diff)
	}
}

func TestRenameRefusals(t *testing.T) {
	for _, test := range []struct{ source, name, want string }{
		{"let a‸ = 1", "match", "is a keyword"},
		{"let a‸ = 1", "1st", "is not a name"},
		{"let a‸ = 1", "a b", "is not a name"},
		{"let a‸ = 1", "_", "is not a name"},
		{"le‸n([])", "size", "is a builtin"},
		{"let r = {a: 1}\nr.a‸", "b", "not a variable"},
		{"1 +‸ 1", "b", "no name here"},
		{"let a‸ = 1\nlet b = 2", "b", "collide with another at main.ish:2"},
		{"fn f(a‸, b) {}", "b", "collide"},
		{"let a‸ = 1\nfn f(b) {\n  a\n}", "b", "collide with another at main.ish:3"},
		{"let b = 1\nfn f(a‸) { b }", "b", "collide"},
		{"let a‸ = 1\nlen([])", "len", "collide"},
		{"let mut b = 1\nif true { a‸ = 2 }", "b", "collide"},
		{"b: while true { a‸: while true { break b } }", "b", "collide"},
		{"import \"lib.ish\"\nunit‸", "hidden", "collide with another at lib.ish:4"},
		{"import \"lib.ish\"\nunit‸", "upper", "collide with another at user.ish:2"},
		{"import {unit as a‸, area} from \"lib.ish\"", "area", "collide"},
		{"let a‸ = 1\nprint(a,,", "b", "mend its syntax"},
	} {
		c := editing(t, test.source, "lib.ish", library, "user.ish", "import \"lib.ish\"\nupper('a')")
		if got, err := c.rename(test.name); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q to %s: got %q and %v, want %s", test.source, test.name, got, err, test.want)
		}
	}
}
