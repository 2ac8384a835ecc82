package cmdlet

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// clixmlScalars pairs each element that holds only text with its type.
var clixmlScalars = [...][2]string{
	{"S", "System.String"}, {"I32", "System.Int32"}, {"B", "System.Boolean"}, {"I64", "System.Int64"}, {"Db", "System.Double"},
	{"DT", "System.DateTime"}, {"TS", "System.TimeSpan"}, {"D", "System.Decimal"}, {"Sg", "System.Single"}, {"C", "System.Char"},
	{"By", "System.Byte"}, {"SB", "System.SByte"}, {"I16", "System.Int16"}, {"U16", "System.UInt16"}, {"U32", "System.UInt32"},
	{"U64", "System.UInt64"}, {"G", "System.Guid"}, {"URI", "System.Uri"}, {"Version", "System.Version"}, {"BA", "System.Byte[]"},
	{"SS", "System.Security.SecureString"}, {"SBK", "System.Management.Automation.ScriptBlock"}, {"XD", "System.Xml.XmlDocument"},
}

// clixmlNesting is how deeply values may lie within one another.
const clixmlNesting = 200

func clixmlTooDeep() error {
	return ps.Fail("System.Xml.XmlException", "Serialized XML is nested too deeply.")
}

func exportCLIXML() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Export-Clixml", Effects: readsAndWrites, Paths: onPaths(effect.WriteLocal), Changes: true,
		Summary: "Saves values in a file, with their types.",
		Params: `Path string 0 required set=Path
			LiteralPath string required alias=PSPath,LP set=Literal
			InputObject object required pipe
			Depth int
			Force switch
			NoClobber switch alias=NoOverwrite
			Encoding object`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var items []ps.Value
			return engine.Stage{
				Process: eachInput(c, ps.Collector(c.Context, &items)),
				End:     func() error { return saveCLIXML(c, items) },
			}, atLeast(c, 1, "Depth")
		},
	}
}

func saveCLIXML(c *engine.Call, items []ps.Value) error {
	if ok, err := c.ShouldProcess(pathArguments(c, "Path")[0].text, c.Name); !ok {
		return err
	}
	w := &clixmlWriter{c: c.Context, objects: map[ps.Value]int{}, typeLists: map[string]int{}}
	w.within(`Objs Version="1.1.0.1" xmlns="http://schemas.microsoft.com/powershell/2004/04"`, func() {
		for _, item := range items {
			w.value("", item, cmp.Or(c.Int("Depth"), 2))
		}
	})
	path, err := outputPath(c, "Path")
	if err = cmp.Or(w.err, err); err != nil {
		return err
	}
	file, err := openOutput(c, path, false)
	if err != nil {
		return err
	}
	return cmp.Or(file.WriteText(strings.Join(w.lines, "\n")), file.Close())
}

// A clixmlWriter does nothing more after its first error.
type clixmlWriter struct {
	c         *ps.Context
	lines     []string
	level     int
	objects   map[ps.Value]int // the RefId of each that may be met again
	written   int
	typeLists map[string]int
	err       error
}

func (w *clixmlWriter) line(format string, args ...any) {
	line := strings.Repeat("  ", w.level) + fmt.Sprintf(format, args...)
	w.lines, w.err = append(w.lines, line), cmp.Or(w.err, w.c.Budget.Step(1), w.c.Budget.Reserve(len(line)))
}

func (w *clixmlWriter) within(start string, content func()) {
	w.line("<%s>", start)
	before := len(w.lines)
	w.level++
	content()
	if w.level--; len(w.lines) == before {
		w.lines[before-1] = strings.TrimSuffix(w.lines[before-1], ">") + " />"
		return
	}
	tag, _, _ := strings.Cut(start, " ")
	w.line("</%s>", tag)
}

func (w *clixmlWriter) text(v ps.Value, err error) string {
	text, failure := ps.ToString(w.c, v)
	w.err = cmp.Or(w.err, err, failure)
	return text
}

// value writes v, which is only its text if it is a .NET object and no depth is left.
func (w *clixmlWriter) value(name string, v ps.Value, depth int) {
	if w.level > 3*clixmlNesting {
		w.err = cmp.Or(w.err, clixmlTooDeep())
	}
	if w.err != nil {
		return
	}
	if name != "" {
		name = ` N="` + strings.ReplaceAll(clixmlEscaped(name), `"`, "&quot;") + `"`
	}
	if ps.IsNull(v) {
		w.line("<Nil%s />", name)
		return
	}
	for _, scalar := range clixmlScalars {
		if ps.TypeOf(v).Name == scalar[1] {
			w.line("<%s%s>%s</%[1]s>", scalar[0], name, clixmlEscaped(w.scalar(scalar[0], v)))
			return
		}
	}
	if _, isList := v.(ps.Enumerable); depth <= 0 && !isList && !keepsShape(v) {
		w.line("<S%s>%s</S>", name, clixmlEscaped(w.text(v, nil)))
		return
	}
	switch v.(type) {
	case *ps.Object, *ps.Table, *ps.Array:
		if id, isKnown := w.objects[v]; isKnown {
			w.line(`<Ref%s RefId="%d" />`, name, id)
			return
		}
		w.objects[v] = w.written
	}
	w.written++
	w.within(fmt.Sprintf(`Obj%s RefId="%d"`, name, w.written-1), func() { w.typeNames(v); w.content(v, depth) })
}

func keepsShape(v ps.Value) bool {
	_, isTable := v.(*ps.Table)
	_, isEnum := v.(ps.Enum)
	return isTable || isEnum || ps.TypeOf(v) == ps.CustomObjectType || ps.TypeOf(v).ShortName() == "PSCredential"
}

func (w *clixmlWriter) scalar(tag string, v ps.Value) string {
	switch v := v.(type) {
	case ps.Char:
		return strconv.Itoa(int(v))
	case bool:
		return strconv.FormatBool(v)
	case *dotnet.SecureString:
		return storedForm(v.Text)
	case dotnet.DateTime:
		return w.text(v.Format("yyyy-MM-ddTHH:mm:ss.FFFFFFFK"))
	case dotnet.TimeSpan:
		return isoDuration(v)
	case *ps.Array:
		data, _ := dotnet.BytesOf(w.c, v) // it has only bytes
		return base64.StdEncoding.EncodeToString(data)
	}
	switch tag {
	case "XD":
		return w.text(ps.Get(w.c, v, "OuterXml"))
	case "Db", "Sg":
		return strings.NewReplacer("Infinity", "INF", "∞", "INF").Replace(w.text(v, nil))
	}
	return w.text(v, nil)
}

const ticksPerSecond = 10_000_000

func isoDuration(span dotnet.TimeSpan) string {
	text, ticks := "P", uint64(span)
	if span < 0 {
		text, ticks = "-P", -ticks
	}
	part := func(n uint64, unit string) string {
		if n == 0 {
			return ""
		}
		return strconv.FormatUint(n, 10) + unit
	}
	seconds := ticks / ticksPerSecond
	clock := part(seconds/3600%24, "H") + part(seconds/60%60, "M")
	if rest := ticks % (60 * ticksPerSecond); rest != 0 || ticks == 0 {
		clock += strconv.FormatFloat(float64(rest)/ticksPerSecond, 'f', -1, 64) + "S"
	}
	return strings.TrimSuffix(text+part(seconds/86400, "D")+"T"+clock, "T")
}

func (w *clixmlWriter) typeNames(v ps.Value) {
	names := ps.TypeNames(v).Items
	key := fmt.Sprintf("%q", names)
	if id, isKnown := w.typeLists[key]; isKnown {
		w.line(`<TNRef RefId="%d" />`, id)
		return
	}
	id := len(w.typeLists)
	w.typeLists[key] = id
	w.within(fmt.Sprintf(`TN RefId="%d"`, id), func() {
		for _, name := range names {
			w.line("<T>%s</T>", clixmlEscaped(w.text(name, nil)))
		}
	})
}

func (w *clixmlWriter) content(v ps.Value, depth int) {
	switch v := v.(type) {
	case *ps.Table:
		w.within("DCT", func() {
			for key, item := range v.All() {
				w.within("En", func() { w.value("Key", key, depth); w.value("Value", item, depth) })
			}
		})
		return
	case ps.Enumerable:
		w.within("LST", func() {
			for _, item := range ps.Items(v) {
				w.value("", item, depth)
			}
		})
		return
	}
	group := "MS"
	if ps.TypeOf(v) != ps.CustomObjectType {
		group = "Props"
		w.line("<ToString>%s</ToString>", clixmlEscaped(w.text(v, nil)))
	}
	if enum, ok := v.(ps.Enum); ok {
		w.value("", ps.Integer(enum.Number), depth)
		return
	}
	names, values, err := fieldsOf(w.c, v)
	if w.err = cmp.Or(w.err, err); len(names) > 0 {
		w.within(group, func() {
			for i, name := range names {
				w.value(w.text(name, nil), values[i], depth-1)
			}
		})
	}
}

// clixmlEscaped writes what XML cannot hold as _xHHHH_.
func clixmlEscaped(text string) string {
	var out strings.Builder
	for i, r := range text {
		if r < ' ' || r >= 0x7f && r <= 0x9f || r >= 0xfffe || strings.HasPrefix(text[i:], "_x") || strings.HasPrefix(text[i:], "_X") {
			for _, unit := range ps.Units(string(r)) {
				fmt.Fprintf(&out, "_x%04X_", unit)
			}
		} else if at := strings.IndexRune("<>&", r); at >= 0 {
			out.WriteString([...]string{"&lt;", "&gt;", "&amp;"}[at])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
