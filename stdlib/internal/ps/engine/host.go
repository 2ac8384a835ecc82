package engine

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// The parts of $Host, $PSStyle, $PWD and $ExecutionContext that scripts use.

var (
	pathInfoType = &ps.Type{Name: automation + "PathInfo"}

	hostType     = &ps.Type{Name: automation + "Internal.Host.InternalHost"}
	hostUIType   = &ps.Type{Name: automation + "Internal.Host.InternalHostUserInterface"}
	stateType    = &ps.Type{Name: automation + "SessionState"}
	pathsType    = &ps.Type{Name: automation + "PathIntrinsics"}
	commandsType = &ps.Type{Name: automation + "CommandInvocationIntrinsics"}
)

// PathInfo makes what Get-Location gives.
func PathInfo(path string) *ps.Object {
	return ps.NewObject(pathInfoType, "Path", path, "ProviderPath", path)
}

// Places implements [ps.Runspace].
func (r *Runspace) Places() *ps.Places { return &r.places }

func (r *Runspace) location() ps.Value {
	dir, _ := r.places.Location(r.own) // it fails only when the budget has ended
	return PathInfo(dir)
}

func (r *Runspace) hostObject() ps.Value {
	screen := r.own.Host.Terminal(host.Stdout)
	size := ps.NewObject(nil, "Width", cmp.Or(screen.Width, 80), "Height", cmp.Or(screen.Height, 24))
	raw := ps.NewObject(nil, "WindowSize", size, "BufferSize", size)
	ui := ps.NewObject(hostUIType, "RawUI", raw, "SupportsVirtualTerminal", screen.IsTerminal)
	return ps.NewObject(hostType, "Name", "ConsoleHost", "Version", r.versionAs("version"), "UI", ui)
}

func styleObject() ps.Value {
	escape := func(code int) string { return fmt.Sprintf("\x1b[%dm", code) }
	colors := func(first int) *ps.Object {
		palette := ps.NewObject(nil)
		for i, name := range strings.Fields("Black Red Green Yellow Blue Magenta Cyan White") {
			palette.Put(name, escape(first+i))
			palette.Put("Bright"+name, escape(first+60+i))
		}
		return palette
	}
	style := ps.NewObject(nil, "OutputRendering", "Host", "Reset", escape(0), "Foreground", colors(30), "Background", colors(40))
	for _, look := range [...]struct {
		name    string
		on, off int
	}{{"Bold", 1, 22}, {"Dim", 2, 22}, {"Italic", 3, 23}, {"Underline", 4, 24}, {"Blink", 5, 25}, {"Reverse", 7, 27}, {"Strikethrough", 9, 29}} {
		style.Put(look.name, escape(look.on))
		style.Put(look.name+"Off", escape(look.off))
	}
	return style
}

func sessionState() ps.Value {
	return ps.NewObject(stateType, "Path", ps.NewObject(pathsType), "LanguageMode", "FullLanguage", "InvokeCommand", ps.NewObject(commandsType))
}

func executionContext() ps.Value {
	return ps.NewObject(nil, "SessionState", sessionState(), "InvokeCommand", ps.NewObject(commandsType))
}

func fullPath(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
	r := runspaceOf(c)
	return r.absolute(r.text(args[0])), nil
}

func defineHost() {
	ps.Register(pathsType, commandsType, pathInfoType)
	pathInfoType.Method("ToString", 0, 0, func(c *ps.Context, self ps.Value, _ []ps.Value) (ps.Value, error) { return ps.Get(c, self, "Path") })
	writes := func(name string, to func(*host.Handle) io.Writer, prefix, end string) {
		hostUIType.Method(name, 0, 3, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
			text := runspaceOf(c).text(ps.Collapse(args[max(len(args)-1, 0):])) // any before the last are colours
			_, err := io.WriteString(to(c.Host), prefix+text+end)
			return ps.Void, err
		})
	}
	writes("Write", (*host.Handle).Stdout, "", "")
	writes("WriteLine", (*host.Handle).Stdout, "", "\n")
	writes("WriteWarningLine", (*host.Handle).Stdout, "WARNING: ", "\n")
	writes("WriteVerboseLine", (*host.Handle).Stdout, "VERBOSE: ", "\n")
	writes("WriteErrorLine", (*host.Handle).Stderr, "", "\n")

	pathsType.Method("GetUnresolvedProviderPathFromPSPath", 1, 1, fullPath).Effects = effect.ReadLocal
	for _, name := range [...]string{"CurrentLocation", "CurrentFileSystemLocation"} {
		property(pathsType, name, func(r *Runspace, _ ps.Value) ps.Value { return r.location() })
	}
	commandsType.Method("ExpandString", 1, 1, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
		r := runspaceOf(c)
		// A here-string leaves quotes alone; $() keeps a line of the text from ending it.
		block, err := r.Compile("@\"\n$()" + strings.ReplaceAll(r.text(args[0]), "\n\"@", "\n$()\"@") + "$()\n\"@")
		if err != nil {
			return nil, err
		}
		return ps.Output(c, block, ps.Invocation{})
	}).Effects = AnyCommand
}
