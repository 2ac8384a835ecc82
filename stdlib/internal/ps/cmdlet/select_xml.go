package cmdlet

import (
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

var xmlMatchType = &ps.Type{Name: "Microsoft.PowerShell.Commands.SelectXmlInfo"}

type xmlMatch struct {
	*ps.Object
	text string
}

func (m xmlMatch) String() string { return m.text }

func selectXML() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Select-Xml", Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Finds the nodes of XML that an XPath describes.",
		Params: `XPath string 0 required
			Xml XmlNode[] 1 required pipe byname alias=Node set=Xml
			Path string[] 1 required byname set=Path
			Content string[] required pipe set=Content
			Namespace hashtable` + literalPathParam,
		Process: func(c *engine.Call) error {
			search := func(path, text string) error {
				document, err := dotnet.ParseXML(c.Context, text)
				if err != nil {
					return c.Report(err)
				}
				return writeXMLMatches(c, document, path)
			}
			if c.Has("Path") || c.Has("LiteralPath") {
				return eachFileText(c, search)
			}
			for _, text := range c.Strings("Content") {
				if err := search(inputStream, text); err != nil {
					return err
				}
			}
			return writeAll(c.Items("Xml"), func(node ps.Value) error { return writeXMLMatches(c, node, inputStream) })
		},
	}
}

const inputStream = "InputStream"

func writeXMLMatches(c *engine.Call, from ps.Value, path string) (err error) {
	spaces := map[string]string{}
	if table, ok := c.Arg("Namespace").(*ps.Table); ok {
		for prefix, space := range table.All() {
			name, _ := prefix.(string)
			if spaces[name], err = ps.Text(c.Context, space); err != nil {
				return err
			}
		}
	}
	nodes, err := dotnet.SelectXML(c.Context, from, c.String("XPath"), spaces)
	if err != nil {
		return c.Report(err)
	}
	return writeAll(nodes, func(node ps.Value) error {
		inner, err := ps.Get(c.Context, node, "InnerXml")
		if err != nil {
			return err
		}
		text, _ := inner.(string)
		if path != inputStream {
			text += ":" + path
		}
		return c.Write(xmlMatch{ps.NewObject(xmlMatchType, "Node", node, "Path", path, "Pattern", c.String("XPath")), text})
	})
}
