package display

import (
	"path"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A knownView is one that PowerShell has for a type. Its columns are property names, each perhaps with a label and =
// before it, and with < or > and a width after it. A type's first view is its default.
type knownView struct {
	typeName string
	shape    Shape
	columns  string
	groupBy  string
}

var knownViews = [...]knownView{
	{"DictionaryEntry", Table, "Name=Key<30 Value", ""},
	{"DictionaryEntry", List, "Name=Key Value", ""},
	{"DateTime", custom, "DateTime", ""},
	{"MatchInfo", custom, "#match", ""},
	{"TimeSpan", List, "Days Hours Minutes Seconds Milliseconds Ticks TotalDays TotalHours TotalMinutes TotalSeconds TotalMilliseconds", ""},
	{"TimeSpan", Table, "Days Hours Minutes Seconds Milliseconds", ""},
	{"FileSystemInfo", Table, "UnixMode<10 User>10 Group<10 LastWriteTime=#time>16 Size>12 Name=#link", "Directory=#folder<4"},
	{"FileSystemInfo", List, "Name Length CreationTime LastWriteTime LastAccessTime Mode LinkType Target", "Directory=#folder<4"},
	{"FileSystemInfo", Wide, "Name", "Directory=#folder<4"},
	{"GroupInfoNoElement", Table, "Count>5 Name<25", ""},
	{"GroupInfoNoElement", List, "Name Count Values", ""},
	{"GroupInfo", Table, "Count>5 Name<25 Group", ""},
	{"GroupInfo", List, "Name Count Group Values", ""},
	{"Version", Table, "Major<6 Minor<6 Build<6 Revision<8", ""},
	{"SemanticVersion", Table, "Major<6 Minor<6 Patch<6 PreReleaseLabel<15 BuildLabel<11", ""},
	{"Guid", Table, "Guid", ""},
	{"PathInfo", Table, "Path", ""},
	{"FileHashInfo", Table, "Algorithm<15 Hash<70 Path", ""},
	{"SelectXmlInfo", Table, "Node Path Pattern", ""},
	{"ByteCollection", Table, "Offset=HexOffset>16 Bytes=HexBytes<47 Ascii<16", "Label"},
	{"Process", Table, "WS(M)=#memory>10 CPU(s)=#cpu>10 Id>7 ProcessName", ""},
	{"Process", List, "Id CPU Name", ""},
	{"MemberDefinition", Table, "Name MemberType Definition", "TypeName"},
	{"PSVariable", Table, "Name<30 Value", ""},
	{"CommandInfo", Table, "CommandType<15 Name=#command<50 Version<10 Source", ""},
	{"CommandInfo", List, "Name CommandType Definition", ""},
	{"PSModuleInfo", Table, "ModuleType<10 Version<10 PreRelease<10 Name<35 ExportedCommands=#commands", ""},
	{"RuntimeType", Table, "IsPublic<8 IsSerial=IsSerializable<8 Name<40 BaseType", ""},
	{"CultureInfo", Table, "LCID<16 Name<16 DisplayName", ""},
	{"BasicHtmlWebResponseObject", List, "StatusCode StatusDescription Content Headers RawContentLength", ""},
}

// isOf reports whether v has one of .NET's types, given its short name. A script's class has no namespace, and is not one.
func isOf(v ps.Value, name string) bool {
	for t := ps.TypeOf(v); t != nil; t = t.Parent() {
		if space, ok := strings.CutSuffix(t.Name, name); ok && strings.HasSuffix(space, ".") {
			return true
		}
	}
	return false
}

func viewFor(v ps.Value, shape Shape) (View, bool) {
	for _, known := range knownViews {
		if (shape == Any || shape == known.shape) && isOf(v, known.typeName) {
			view := View{Shape: known.shape, typeName: known.typeName, Wrap: known.typeName == "FileSystemInfo"}
			for text := range strings.FieldsSeq(known.columns) {
				view.Columns = append(view.Columns, *parseColumn(text))
			}
			if known.groupBy != "" {
				view.GroupBy = parseColumn(known.groupBy)
			}
			return view, true
		}
	}
	return View{}, false
}

func parseColumn(text string) *Column {
	column := &Column{Align: Left}
	if i := strings.IndexAny(text, "<>"); i >= 0 {
		if text[i] == '>' {
			column.Align = Right
		}
		column.Width, _ = strconv.Atoi(text[i+1:]) // the table has only numbers there
		text = text[:i]
	}
	label, source, isLabelled := strings.Cut(text, "=")
	if !isLabelled {
		source = label
	}
	if column.Label, column.Get = label, property(source); source[0] == '#' {
		column.Get = func(c *ps.Context, item ps.Value) (ps.Value, error) { return calculate(c, source, item) }
	}
	return column
}

// calculate gives a column that is not a property.
func calculate(c *ps.Context, name string, item ps.Value) (v ps.Value, err error) {
	get := func(name string) (v ps.Value) {
		if err == nil {
			v, err = property(name)(c, item)
		}
		return v
	}
	switch name {
	case "#time":
		if date, ok := get("LastWriteTime").(ps.Formattable); ok {
			return date.Format("MM/dd/yyyy HH:mm")
		}
	case "#link":
		name, _ := get("Name").(string)
		if target, _ := get("LinkTarget").(string); target != "" {
			name += " -> " + target
		}
		v = name
	case "#folder":
		full, _ := get("FullName").(string)
		v = path.Dir(strings.TrimSuffix(full, "/"))
	case "#match":
		here, _ := ps.Text(c, c.Runspace.Variable("PWD")) // a PathInfo always has its text
		return ps.Call(c, item, "ToString", here)
	case "#memory":
		bytes, _ := ps.ToDouble(c, get("WS")) // one that is unknown shows as none
		v = strconv.FormatFloat(bytes/(1<<20), 'f', 2, 64)
	case "#cpu":
		seconds, _ := ps.ToDouble(c, get("CPU")) // likewise
		v = strconv.FormatFloat(seconds, 'f', 2, 64)
	case "#command":
		if v = get("Name"); isOf(item, "AliasInfo") {
			v = get("DisplayName")
		}
	case "#commands":
		if commands := get("ExportedCommands"); err == nil {
			return ps.Get(c, commands, "Keys")
		}
	}
	return v, err
}
