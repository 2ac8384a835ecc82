package cmdlet

import (
	"cmp"
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func importCLIXML() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Import-Clixml", Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the values that Export-Clixml saved.",
		Params:  pathParams,
		Process: func(c *engine.Call) error {
			return eachFileText(c, func(_, text string) error { return readCLIXML(c, text) })
		},
	}
}

type clixmlNode struct {
	XMLName  xml.Name
	Name     string       `xml:"N,attr"`
	ID       string       `xml:"RefId,attr"`
	Text     string       `xml:",chardata"`
	Children []clixmlNode `xml:",any"`
}

// A clixmlReader does nothing more after its first error.
type clixmlReader struct {
	c         *engine.Call
	objects   map[string]ps.Value
	typeLists map[string][]string
	level     int
	err       error
}

func readCLIXML(c *engine.Call, text string) error {
	const nodeBytesPerByte = 16
	if err := c.Budget.Reserve(nodeBytesPerByte * len(text)); err != nil {
		return err
	}
	var root clixmlNode
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := decoder.Decode(&root); err != nil {
		return ps.Fail("System.Xml.XmlException", "The file is not valid XML: %s.", err)
	}
	if root.XMLName.Local != "Objs" {
		return ps.Fail("System.Xml.XmlException", "Element 'Objs' was not found.")
	}
	r := &clixmlReader{c: c, objects: map[string]ps.Value{}, typeLists: map[string][]string{}}
	values := r.values(root.Children)
	if r.err != nil {
		return r.err
	}
	return writeAll(values, c.Write)
}

func (r *clixmlReader) values(nodes []clixmlNode) (values []ps.Value) {
	for _, n := range nodes {
		values = append(values, r.value(n))
	}
	return values
}

func (r *clixmlReader) keep(v ps.Value, err error) ps.Value {
	r.err = cmp.Or(r.err, err)
	return v
}

func (r *clixmlReader) value(n clixmlNode) ps.Value {
	if r.err = cmp.Or(r.err, r.c.Budget.Step(1)); r.err != nil {
		return nil
	}
	tag, text := n.XMLName.Local, clixmlUnescaped(n.Text)
	switch tag {
	case "Nil":
		return nil
	case "Ref":
		return r.objects[n.ID]
	case "Obj":
		return r.object(n)
	case "S", "SBK":
		return text
	case "B":
		return text == "true" || text == "1"
	case "C":
		unit, err := ps.ToInt(r.c.Context, text)
		return r.keep(ps.Char(unit), err)
	case "D": // a cast would drop its last zeros
		return r.keep(callStatic(r.c, "decimal", "Parse", text))
	case "TS":
		return parseISODuration(text)
	case "BA":
		return r.keep(callStatic(r.c, "Convert", "FromBase64String", text))
	case "DT":
		return r.keep(callStatic(r.c, "datetime", "Parse", text, nil, "RoundtripKind"))
	case "SS":
		plain, err := fromStoredForm(text)
		return r.keep(&dotnet.SecureString{Text: plain}, err)
	case "Db", "Sg":
		text = strings.Replace(text, "INF", "Infinity", 1)
	}
	for _, scalar := range clixmlScalars {
		if scalar[0] == tag {
			t, _ := ps.FindType(r.c.Context, scalar[1]) // ish has each of them
			return r.keep(ps.Convert(r.c.Context, text, t))
		}
	}
	return r.keep(nil, ps.Fail("System.Xml.XmlException", "%s XML tag is not recognized.", tag))
}

// object makes the value before its parts, since they may refer to it.
func (r *clixmlReader) object(n clixmlNode) ps.Value {
	if r.level++; r.level > clixmlNesting {
		return r.keep(nil, clixmlTooDeep())
	}
	defer func() { r.level-- }()
	object := ps.NewObject(nil)
	var made ps.Value = object
	var types []string
	start := func(v ps.Value) { made, r.objects[n.ID] = v, v }
	start(object)
	for _, part := range n.Children {
		switch part.XMLName.Local {
		case "TN":
			for _, name := range part.Children {
				types = append(types, clixmlUnescaped(name.Text))
			}
			r.typeLists[part.ID] = types
		case "TNRef":
			types = r.typeLists[part.ID]
		case "ToString":
			text := clixmlUnescaped(part.Text)
			r.keep(ps.AddMember(object, &ps.Member{Name: "ToString", Run: func(*ps.Context, ps.Value, []ps.Value) (ps.Value, error) { return text, nil }}))
		case "LST", "IE", "QUE", "STK":
			list := &ps.Array{Of: ps.ArrayListType}
			start(list)
			list.Items = r.values(part.Children)
		case "DCT":
			table := ps.NewTable(nil)
			if slices.Contains(types, ps.OrderedType.Name) {
				table.Of = ps.OrderedType
			}
			start(table)
			r.fill(table, part.Children)
		case "MS", "Props":
			for _, property := range part.Children {
				object.Put(clixmlUnescaped(property.Name), r.value(property))
			}
		default:
			start(r.value(part))
		}
	}
	start(r.revived(made, types))
	return made
}

func (r *clixmlReader) fill(table *ps.Table, entries []clixmlNode) {
	for _, entry := range entries {
		var key ps.Value
		if len(entry.Children) == 2 {
			key = r.value(entry.Children[0])
		}
		if key == nil {
			r.keep(nil, ps.Fail("System.Xml.XmlException", "Key is not specified for dictionary entry."))
			return
		}
		table.Set(key, r.value(entry.Children[1]))
	}
}

// revived gives a credential its type again. Any other object only has the names of its types.
func (r *clixmlReader) revived(v ps.Value, types []string) ps.Value {
	object, ok := v.(*ps.Object)
	if !ok || len(types) == 0 {
		return v
	}
	if t, err := ps.FindType(r.c.Context, "pscredential"); err == nil && types[0] == t.Name {
		user, _ := object.Get("UserName")
		password, _ := object.Get("Password")
		return r.keep(ps.New(r.c.Context, t, user, password))
	}
	names := ps.TypeNames(object)
	names.Items = nil
	for _, name := range types {
		names.Items = append(names.Items, "Deserialized."+strings.TrimPrefix(name, "Deserialized."))
	}
	return object
}

func parseISODuration(text string) (span dotnet.TimeSpan) {
	rest, isNegative := strings.CutPrefix(text, "-")
	rest = strings.NewReplacer("P", "", "T", "").Replace(rest)
	for i, unit := range []string{"D", "H", "M", "S"} {
		if number, after, found := strings.Cut(rest, unit); found {
			n, _ := strconv.ParseFloat(number, 64) // a malformed part counts as none
			span, rest = span+dotnet.TimeSpan(math.Round(n*[...]float64{86400, 3600, 60, 1}[i]*ticksPerSecond)), after
		}
	}
	if isNegative {
		return -span
	}
	return span
}

func clixmlUnescaped(text string) string {
	const length = len("_xHHHH_")
	var units []uint16
	for {
		i := strings.Index(text, "_x")
		if i < 0 || len(text) < i+length {
			return ps.FromUnits(append(units, ps.Units(text)...))
		}
		if unit, err := strconv.ParseUint(text[i+2:i+length-1], 16, 16); err == nil && text[i+length-1] == '_' {
			units, text = append(append(units, ps.Units(text[:i])...), uint16(unit)), text[i+length:]
		} else {
			units, text = append(units, ps.Units(text[:i+1])...), text[i+1:]
		}
	}
}
