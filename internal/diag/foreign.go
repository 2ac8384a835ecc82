package diag

import (
	"slices"
	"strings"
)

// foreignNames pairs names from Python, JavaScript, jq, nushell and the Unix tools, folded, with what ish has instead.
var foreignNames = [...]struct{ names, spelling string }{
	{"true", "true"},
	{"false", "false"},
	{"nil undefined null", "null"},
	{"pass", "an empty block, {}"},
	{"it _", ".field or fn(x) => … to read each item"},
	{"echo println puts console", "print(…)"},
	{"printf sprintf", `"${x}" or format(template, …)`},
	{"input readline", "stdin() | lines"},
	{"argv", "args()"},
	{"error exception valueerror fail", `throw "message"`},
	{"require include", `import "lib.ish"; builtins need no import`},

	{"type isinstance", "type_of(x) or is_type(x, name)"},
	{"string tostr", "str(x)"},
	{"parseint toint atoi", "int(text)"},
	{"number parsefloat tofloat tonumber", "float(text) or int(text)"},
	{"bool boolean", "a comparison, such as x != null"},
	{"json loads dumps", "from_json(text) or to_json(value)"},
	{"jq", "from_json | .field, or start the program in backticks"},

	{"length", "len(x)"},
	{"size", "len(x), or for a row's field .size"},
	{"isempty empty", "len(x) == 0"},
	{"list array tuple toarray collect", "[a, b]; a pipeline already gives an Array"},
	{"dict object", "{key: value}, keys(r), values(r) or entries(r)"},
	{"items", "entries(r)"},
	{"haskey hasownproperty", "key in r"},
	{"append", "xs += [item]"},
	{"extend", "xs += more"},
	{"pop", "last(xs), then xs = xs[:-1]"},
	{"set distinct dedup", "unique(xs)"},
	{"sorted orderby", "sort(xs) or sort_by(xs, key)"},
	{"counter", "count_by(xs, key)"},
	{"limit", "take(xs, n)"},
	{"foreach", "for x in xs { … }"},
	{"xargs", "map(fn(x) => …)"},
	{"fold", "reduce(xs, f, initial)"},
	{"add", "sum(xs) or a + b"},
	{"some", "any(xs, test)"},
	{"every", "all(xs, test)"},
	{"findindex", "index_of(xs, test)"},
	{"includes", "item in whole"},
	{"reject del", "omit(rows, field), or where(xs, test) to drop items"},

	{"strip", "trim(text)"},
	{"lstrip", "trim_start(text)"},
	{"rstrip", "trim_end(text)"},
	{"uppercase touppercase upcase asciiupcase", "upper(text)"},
	{"lowercase tolowercase downcase asciidowncase", "lower(text)"},
	{"splitlines", "lines(text)"},
	{"substring substr", "text[start:end]"},
	{"replaceall tr", "replace(text, from, to)"},
	{"padstart rjust zfill", "pad_left(text, width)"},
	{"padend ljust", "pad_right(text, width)"},
	{"tofixed", "format_number(x, decimals)"},
	{"re regex regexp findall matches", "regex_match(text, pattern), regex_find_all(text, pattern) or regex_replace(text, pattern, replacement)"},
	{"gsub", "regex_replace(text, pattern, replacement)"},
	{"awk", "lines | map(words), or start the program in backticks"},

	{"read readfile readfilesync", "file.read(path), or open(path) to parse it"},
	{"write writefile writefilesync", "file.write(path, text), or save(path, value) for data"},
	{"listdir readdir readdirsync", "ls(path)"},
	{"unlink", "rm(path)"},
	{"basename", "path_basename(path)"},
	{"dirname", "path_dirname(path)"},
	{"cwd getcwd", "pwd()"},
	{"getenv environ", "env(name)"},
	{"os process", "ls(path), env(name), args() or path_join(…)"},
	{"subprocess exec system shell run", "the command in backticks, or sh(argv)"},
	{"fetch requests curl wget", "http_get(url)"},
	{"date datetime", "now_iso() or date_format(date, format)"},
}

// OurSpelling says what ish has for a name from another language, or gives "".
func OurSpelling(name string) string {
	folded := fold(name)
	for _, entry := range foreignNames {
		for foreign := range strings.FieldsSeq(entry.names) {
			if fold(foreign) == folded {
				return entry.spelling
			}
		}
	}
	return ""
}

// SuggestBuiltin says what to write for an unknown name: ish's own spelling, if the name is
// from another language, or else the candidates that are close.
func (e *Error) SuggestBuiltin(name string, candidates []string) *Error {
	spelling := OurSpelling(name)
	e.Suggest(name, candidates)
	if spelling == "" {
		return e
	}
	// A name that is only close in its letters, as last is to list, would mislead.
	e.DidYouMean = slices.DeleteFunc(e.DidYouMean, func(near string) bool { return !strings.HasPrefix(spelling, near+"(") })
	e.Retryable = true
	return e.WithHint("in ish, write %s", spelling)
}
