package cmdlet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

var memberDefinitionType = &ps.Type{Name: "Microsoft.PowerShell.Commands.MemberDefinition"}

func getMember() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Member", Aliases: []string{"gm"}, Effects: effect.Pure,
		Summary: "Lists the properties and methods of each type of item.",
		Params: `Name string[] 0
			InputObject object pipe
			MemberType string[] alias=Type
			Static switch
			Force switch`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			seen := map[string]bool{}
			return engine.Stage{
				Process: eachInput(c, func(item ps.Value) error {
					typeName := ps.TypeOf(item).Name
					if names := ps.TypeNames(item).Items; len(names) > 0 {
						typeName = messageText(c, names[0])
					}
					if t, ok := item.(*ps.Type); ok && c.Switch("Static") {
						typeName = t.Name
					}
					if ps.IsNull(item) || seen[typeName] {
						return nil
					}
					seen[typeName] = true
					return writeMembers(c, typeName, item)
				}),
				End: func() error {
					if len(seen) > 0 {
						return nil
					}
					return c.Report(engine.Failure("System.InvalidOperationException", "NoObjectInGetMember", "CloseError",
						"You must specify an object for the Get-Member cmdlet."))
				},
			}, nil
		},
	}
}

func writeMembers(c *engine.Call, typeName string, item ps.Value) error {
	members := membersOf(c, item)
	slices.SortFunc(members, func(a, b *ps.Member) int {
		return cmp.Or(strings.Compare(kindOf(a), kindOf(b)), strings.Compare(strings.ToUpper(a.Name), strings.ToUpper(b.Name)))
	})
	for _, m := range members {
		if m.Hidden && !c.Switch("Force") || c.Has("Name") && !ps.LikeAny(m.Name, c.Strings("Name")) || !isOfKinds(m, c.Strings("MemberType")) {
			continue
		}
		row := ps.NewObject(memberDefinitionType, "TypeName", typeName, "Name", m.Name, "MemberType", kindOf(m), "Definition", definitionOf(c, item, m))
		if err := c.Write(row); err != nil {
			return err
		}
	}
	return nil
}

func membersOf(c *engine.Call, item ps.Value) []*ps.Member {
	t, static := ps.TypeOf(item), c.Switch("Static")
	if given, ok := item.(*ps.Type); ok && static {
		t = given
	}
	members := slices.DeleteFunc(t.Members(), func(m *ps.Member) bool { return m.Static != static })
	if static {
		return members
	}
	isXML := t.Is(dotnet.XMLNodeType)
	if isXML { // its properties are its attributes and children alone
		members = slices.DeleteFunc(members, func(m *ps.Member) bool { return m.Run == nil })
	}
	if dynamic, ok := item.(ps.Dynamic); ok {
		for _, name := range dynamic.Names() {
			v, _ := dynamic.Get(name)
			if slices.ContainsFunc(ps.AddedMembers(item), func(m *ps.Member) bool { return m.Name == name }) {
				continue
			}
			if m := ps.Note(name, v); t == ps.CustomObjectType {
				members = append(members, m)
			} else if isXML || t.Member(name, false) == nil {
				m.Kind, m.Of = "", ps.TypeOf(v)
				members = append(members, m)
			}
		}
	}
	return append(members, ps.AddedMembers(item)...)
}

func kindOf(m *ps.Member) string {
	if m.Run != nil {
		return cmp.Or(m.Kind, "Method")
	}
	return cmp.Or(m.Kind, "Property")
}

func isOfKinds(m *ps.Member, wanted []string) bool {
	family := "Properties"
	if m.Run != nil {
		family = "Methods"
	}
	for name := range strings.SplitSeq(strings.Join(wanted, ","), ",") {
		if indexFold([]string{"", "All", family, kindOf(m)}, strings.TrimSpace(name)) >= 0 {
			return true
		}
	}
	return false
}

func definitionOf(c *engine.Call, item ps.Value, m *ps.Member) (text string) {
	switch {
	case m.Definition != nil:
		text = m.Definition()
	case m.Kind == "NoteProperty":
		v, _ := m.Get(c.Context, item) // a note only holds its value
		return noteDefinition(m.Name, v)
	case m.Run != nil:
		text = cmp.Or(objectMethod(m), m.Name+"()")
	case m.Set != nil:
		text = m.Name + " {get;set;}"
	default:
		text = m.Name + " {get;}"
	}
	if m.Of != nil {
		text = m.Of.String() + " " + text
	}
	if m.Static {
		text = "static " + text
	}
	return text
}

func noteDefinition(name string, v ps.Value) string {
	if ps.IsNull(v) {
		return "object " + name + "=null"
	}
	t := ps.TypeOf(v)
	shown, _ := ps.Text(nil, v) // without a context nothing fails
	if _, isList := v.(ps.Enumerable); isList {
		shown = t.Name
	}
	if t == ps.ArrayOf(ps.ObjectType) {
		return t.ShortName() + " " + name + "=" + shown
	}
	return t.String() + " " + name + "=" + shown
}

// objectMethod spells out a method that every value has.
func objectMethod(m *ps.Member) string {
	if m.Static && strings.HasSuffix(m.Name, "Equals") {
		return "bool " + m.Name + "(System.Object objA, System.Object objB)"
	}
	return map[string]string{
		"Equals": "bool Equals(System.Object obj)", "GetHashCode": "int GetHashCode()", "GetType": "type GetType()", "ToString": "string ToString()",
	}[m.Name]
}
