package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

const locationParams = `Path string 0 pipe byname set=Path
	LiteralPath string required byname alias=PSPath,LP set=Literal
	PassThru switch
`

// maxHistory is how many folders `Set-Location -` can go back through.
const maxHistory = 20

func getLocation() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Location", Aliases: []string{"gl", "pwd"}, Effects: effect.ReadLocal,
		Summary: "Gives the current folder, or those that Push-Location has kept.",
		Params:  "Stack switch\nStackName string",
		Process: func(c *engine.Call) error {
			if !c.Switch("Stack") && !c.Has("StackName") {
				return writeLocation(c)
			}
			stack := ps.NewArray()
			for _, dir := range slices.Backward(c.Runspace.Places().Stacks[stackName(c)]) {
				stack.Items = append(stack.Items, engine.PathInfo(dir))
			}
			return c.Write(stack)
		},
	}
}

func stackName(c *engine.Call) string { return strings.ToLower(c.String("StackName")) }

func writeLocation(c *engine.Call) error {
	dir, err := c.Runspace.Places().Location(c.Context)
	if err != nil {
		return err
	}
	return c.Write(engine.PathInfo(dir))
}

// moving makes the Process of a cmdlet that changes the location, and is told the one that it starts from.
func moving(move func(c *engine.Call, places *ps.Places, from string) error) func(*engine.Call) error {
	return func(c *engine.Call) error {
		places := c.Runspace.Places()
		from, err := places.Location(c.Context)
		if err == nil {
			err = move(c, places, from)
		}
		if err != nil || !c.Switch("PassThru") {
			return c.Report(err)
		}
		return writeLocation(c)
	}
}

func enter(c *engine.Call, a pathArgument) error {
	found, err := a.find(c)
	found = slices.DeleteFunc(found, func(p place) bool { return !p.isContainer() })
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return pathNotFound(a.text)
	case len(found) > 1:
		return ps.Fail(badArgument, "Cannot set the location because path '%s' resolved to multiple containers. "+
			"You can only set the location to a single container at a time.", a.text)
	case found[0].drive != nil:
		return ps.Unsupported("a location in the drive %s: is not supported", found[0].drive.name)
	}
	return dotnet.FileError(c.Context, found[0].path, c.Runspace.Places().Enter(c.Context, found[0].path))
}

// enterLast takes the last of some folders, and goes there.
func enterLast(c *engine.Call, folders *[]string) error {
	last := len(*folders) - 1
	dir := (*folders)[last]
	*folders = (*folders)[:last]
	return enter(c, pathArgument{dir, true})
}

func setLocation() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Set-Location", Aliases: []string{"sl", "cd", "chdir"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Changes the current folder. The paths - and + go back and forward.",
		Params:  locationParams,
		Process: moving(func(c *engine.Call, places *ps.Places, from string) (err error) {
			a, history, other := pathArguments(c, "Path")[0], &places.Forward, &places.Back
			if a == (pathArgument{text: "-"}) {
				history, other = other, history
			}
			switch {
			case !c.Has("Path") && !a.literal:
				err = enter(c, pathArgument{text: "~"})
			case a.literal || a.text != "-" && a.text != "+":
				places.Forward, err = nil, enter(c, a)
			case len(*history) == 0:
				err = ps.Fail("System.InvalidOperationException", "There is no location history left to navigate.")
			default:
				err = enterLast(c, history)
			}
			if err == nil {
				*other = append((*other)[max(len(*other)-maxHistory+1, 0):], from)
			}
			return err
		}),
	}
}

func pushLocation() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Push-Location", Aliases: []string{"pushd"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Keeps the current folder on a stack, and changes it.",
		Params:  locationParams + "StackName string",
		Process: moving(func(c *engine.Call, places *ps.Places, from string) error {
			if places.Stacks == nil {
				places.Stacks = map[string][]string{}
			}
			places.Stacks[stackName(c)] = append(places.Stacks[stackName(c)], from)
			return enter(c, pathArguments(c, "Path")[0])
		}),
	}
}

func popLocation() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Pop-Location", Aliases: []string{"popd"}, Effects: effect.ReadLocal,
		Summary: "Goes back to the folder that Push-Location kept last.",
		Params:  "PassThru switch\nStackName string",
		Process: moving(func(c *engine.Call, places *ps.Places, _ string) error {
			stack := places.Stacks[stackName(c)]
			if len(stack) == 0 {
				return nil
			}
			err := enterLast(c, &stack)
			places.Stacks[stackName(c)] = stack
			return err
		}),
	}
}
