package engine

import (
	"cmp"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// The parts of $Host, $PWD and $ExecutionContext that scripts use.

var (
	// PathInfoType is that of $PWD.
	PathInfoType = &ps.Type{Name: automation + "PathInfo"}

	hostType     = &ps.Type{Name: automation + "Internal.Host.InternalHost"}
	hostUIType   = &ps.Type{Name: automation + "Internal.Host.InternalHostUserInterface"}
	pathsType    = &ps.Type{Name: automation + "PathIntrinsics"}
	commandsType = &ps.Type{Name: automation + "CommandInvocationIntrinsics"}
)

// PathInfo makes what Get-Location gives.
func PathInfo(path string) *ps.Object {
	return ps.NewObject(PathInfoType, "Path", path, "ProviderPath", path)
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

func sessionState() ps.Value {
	return ps.NewObject(nil, "Path", ps.NewObject(pathsType), "LanguageMode", "FullLanguage", "InvokeCommand", ps.NewObject(commandsType))
}

func executionContext() ps.Value {
	return ps.NewObject(nil, "SessionState", sessionState(), "InvokeCommand", ps.NewObject(commandsType))
}

func fullPath(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
	r := runspaceOf(c)
	return r.absolute(r.text(args[0])), nil
}

func defineHost() {
	ps.Register(PathInfoType)
	PathInfoType.Method("ToString", 0, 0, func(c *ps.Context, self ps.Value, _ []ps.Value) (ps.Value, error) { return ps.Get(c, self, "Path") })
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
