package cmdlet

import (
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func outNull() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Out-Null", Effects: effect.Pure,
		Summary: "Drops its input.",
		Params:  "InputObject object pipe",
		Process: func(*engine.Call) error { return nil },
	}
}

func teeObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Tee-Object", Effects: effect.ReadLocal | effect.WriteLocal,
		Summary: "Passes its input on, and keeps a copy in a file or a variable.",
		Paths:   map[string]effect.Set{"FilePath": effect.WriteLocal, "LiteralPath": effect.WriteLocal},
		Params: `FilePath string 0 required alias=Path set=File
			LiteralPath string required alias=PSPath,LP set=Literal
			Append switch set=File,Literal
			Encoding object set=File,Literal
			Variable string required set=Variable
			InputObject object pipe`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			begin := beginOutFile
			if c.Has("Variable") {
				begin = beginKeeping
			}
			copying, err := begin(c)
			stage := copying
			stage.Process = eachInput(c, func(item ps.Value) error {
				if err := copying.Process(); err != nil {
					return err
				}
				return c.Write(item)
			})
			return stage, err
		},
	}
}

func beginKeeping(c *engine.Call) (engine.Stage, error) {
	var items []ps.Value
	return engine.Stage{
		Process: eachInput(c, ps.Collector(c.Context, &items)),
		End: func() error {
			if len(items) == 1 {
				return c.Runspace.SetVariable(c.String("Variable"), items[0])
			}
			return c.Runspace.SetVariable(c.String("Variable"), ps.NewArray(items...))
		},
	}, nil
}
