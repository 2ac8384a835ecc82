package cmdlet

import (
	"cmp"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func getItemProperty() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-ItemProperty", Aliases: []string{"gp"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives files, or an object with some of the properties of each.",
		Params:  pathParams + filterParams + "Name string[] 1 alias=PSProperty",
		Process: func(c *engine.Call) error {
			return eachPlace(c, func(p place) error {
				if !c.Has("Name") {
					return c.Write(p.value(c))
				}
				chosen, err := fileProperties(c, p, append(c.Strings("Name"), "PSPath", "PSParentPath", "PSChildName"))
				if err != nil {
					return c.Report(err)
				}
				return c.Write(chosen)
			})
		},
	}
}

func getItemPropertyValue() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-ItemPropertyValue", Aliases: []string{"gpv"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the values of some properties of files.",
		Params:  "Path string[] 0 pipe byname set=Path" + literalPathParam + filterParams + "Name string[] 1 required alias=PSProperty",
		Process: func(c *engine.Call) error {
			return eachPlace(c, func(p place) error {
				chosen, err := fileProperties(c, p, c.Strings("Name"))
				for _, name := range chosen.Names() {
					if v, _ := chosen.Get(name); err == nil {
						err = c.Write(v)
					}
				}
				return err
			})
		},
	}
}

func fileProperties(c *engine.Call, p place, names []string) (*ps.Object, error) {
	chosen := ps.NewObject(nil)
	for _, name := range names {
		v, found, err := ps.Lookup(c.Context, p.value(c), name)
		if !found || err != nil {
			return chosen, cmp.Or(err, ps.Fail(ioException, "Property %s does not exist at path %s.", name, p))
		}
		chosen.Put(name, v)
	}
	return chosen, nil
}

func setItemProperty() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Set-ItemProperty", Aliases: []string{"sp"}, Effects: readsAndWrites, Paths: onPaths(effect.WriteLocal), Changes: true,
		Summary: "Sets a property of files, such as IsReadOnly or LastWriteTime.",
		Params:  pathParams + filterParams + "Name string 1 required alias=PSProperty\nValue object 2 required\nForce switch\nPassThru switch",
		Process: func(c *engine.Call) error {
			return eachPlace(c, func(p place) error {
				if err := p.checkIsFile(); err != nil {
					return err
				}
				name := c.String("Name")
				if ok, err := c.ShouldProcess("Item: "+p.path+" Property: "+name+" Value: "+c.String("Value"), "Set Property "+kindOfFile(p.file)); !ok {
					return err
				}
				if err := ps.Set(c.Context, p.file, name, c.Arg("Value")); err != nil || !c.Switch("PassThru") {
					return c.Report(err)
				}
				return c.Write(ps.NewObject(nil, name, c.Arg("Value")))
			})
		},
	}
}
