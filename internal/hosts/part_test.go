package hosts

import (
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/hosts/rules"
)

func testSetting() setting {
	return setting{format: rules.JSONC, path: []string{"hooks", "before"}, mark: "ish hook", value: `{"hooks": [{"command": "ish hook"}]}`}
}

func TestRemovalGivesTheBytesBack(t *testing.T) {
	for _, group := range []struct {
		editor
		texts []string
	}{
		{testSetting(), []string{
			"", `{"a":1}`, `{ "a": 1, }`, "{\n\t\"a\": 1e3\n}", "{\n  \"a\": 1 // last\n}\n", "// first\n{\n  // alone\n}\n",
			"{\n  \"a\": 1 /* , */ ,\n}\n", "{\n  \"hooks\": {\n    \"before\": [\n      {\"command\": \"mine\"} // why\n    ]\n  },\n  \"z\": 1\n}\n",
			`{"hooks": 1, "hooks": {"after": []}}`, "{\n  \"a\": 1}",
		}},
		{markdownBlock(), []string{"", "# Notes\n", "# Notes\n\n"}},
		{tomlBlock(codexServer, "mcp_servers", "ish"), []string{"", "# mine\n[mcp_servers.other]\ncommand = 'x'\n"}},
	} {
		for _, text := range group.texts {
			for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
				added := group.add(text)
				if found, err := group.find(added); found != current || err != nil {
					t.Errorf("%q became %q: %v, %v", text, added, found, err)
				} else if back := group.remove(added); back != text {
					t.Errorf("%q became %q, and then %q", text, added, back)
				}
				if strings.Contains(text, "\r") && strings.Count(added, "\n") != strings.Count(added, "\r\n") {
					t.Errorf("%q mixes line ends", added)
				}
			}
		}
	}
}

func TestRemovalKeepsWhatCameLater(t *testing.T) {
	for text, want := range map[string]string{
		`{"hooks": {"before": [{"hooks": [{"command": "ish hook"}, {"command": "mine"}]}]}}`: `{"hooks": {"before": [{"hooks": [ {"command": "mine"}]}]}}`,
		`{"hooks": {"before": [{"command": "ish hook"}]}, "a": 1}`:                           `{ "a": 1}`,
		"{\"hooks\": {\"before\": [ // why\n{\"command\": \"ish hook\"}]}}":                  "{\"hooks\": {\"before\": [ // why\n]}}",
	} {
		if got := testSetting().remove(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestWhatCannotBeParsedIsRefused(t *testing.T) {
	strict := testSetting()
	strict.format = rules.JSON
	for text, e := range map[string]editor{
		"{": testSetting(), "[]": testSetting(), `{"hooks": []}`: testSetting(), `{"hooks": {"before": null}}`: testSetting(),
		"{} // why\n": strict, `{"a": [1,]}`: strict, "<!-- ish:begin -->\n": markdownBlock(), "a = ": tomlBlock("", "", ""),
		`{"a": ` + strings.Repeat("[", 4<<20): strict,
	} {
		if _, err := e.find(text); err == nil {
			t.Errorf("%.40q was accepted", text)
		}
	}
}
