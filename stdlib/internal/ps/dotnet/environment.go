package dotnet

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// fact adds a static property that asks the host.
func fact[F, R any](t *ps.Type, name string, ask func(*host.Handle) (F, error), answer func(F) R) *ps.Member {
	m := t.StaticProperty(name, func(c *ps.Context, _ ps.Value) (ps.Value, error) {
		f, err := ask(c.Host)
		if err != nil {
			return nil, err
		}
		return answer(f), nil
	})
	m.Effects = effect.ReadLocal
	return m
}

func defineEnvironment() {
	t := staticClass("System.Environment")
	t.Constant("NewLine", "\n")
	t.Constant("Is64BitProcess", strconv.IntSize == 64)
	t.Constant("Is64BitOperatingSystem", strconv.IntSize == 64)
	t.Constant("UserInteractive", true)
	machine := func(p host.Platform) string { return strings.Split(p.Hostname, ".")[0] }
	fact(t, "MachineName", (*host.Handle).Platform, machine)
	fact(t, "UserDomainName", (*host.Handle).Platform, machine)
	fact(t, "ProcessorCount", (*host.Handle).Platform, func(p host.Platform) int { return p.CPUs })
	fact(t, "UserName", (*host.Handle).User, func(u host.User) string { return u.Name })
	fact(t, "IsPrivilegedProcess", (*host.Handle).User, func(u host.User) bool { return u.UID == 0 })
	fact(t, "ProcessId", (*host.Handle).PID, func(pid int) int { return pid })
	fact(t, "TickCount64", (*host.Handle).Uptime, time.Duration.Milliseconds)
	fact(t, "TickCount", (*host.Handle).Uptime, func(d time.Duration) int { return int(int32(d.Milliseconds())) })
	current := t.StaticProperty("CurrentDirectory", func(c *ps.Context, _ ps.Value) (ps.Value, error) { return c.Runspace.Places().ProcessDir(c) })
	current.Effects = effect.ReadLocal
	current.Set = func(c *ps.Context, _, v ps.Value) error {
		dir, err := ps.Text(c, v)
		if err != nil {
			return err
		}
		return setProcessDir(c, dir)
	}
	static(t, "Exit(int)", func(_ *ps.Context, a arguments) (ps.Value, error) { return nil, diag.Exit(a.int(0) & 0xFF) })
	defineVariables(t)
	defineFolders(t)
	definePlatform(t)
	// Memory looks after itself.
	collector := staticClass("System.GC")
	for _, signature := range []string{"Collect(int?)", "WaitForPendingFinalizers()"} {
		function(collector, signature, func(arguments) ps.Value { return ps.Void })
	}
}

// defineVariables adds the methods for the environment. Outside Windows, the targets other than the process are empty and stay so.
func defineVariables(t *ps.Type) {
	enumeration("System.EnvironmentVariableTarget", false, "Process", "User", "Machine")
	static(t, "GetEnvironmentVariable(string, EnvironmentVariableTarget?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		text, isSet, err := c.Host.Getenv(a.text(0))
		if !isSet || a.enum(1) != 0 {
			return nil, err
		}
		return text, err
	}).Effects = effect.ReadLocal
	static(t, "SetEnvironmentVariable(string, string, EnvironmentVariableTarget?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		switch {
		case a.enum(2) != 0:
			return ps.Void, nil
		case a.text(1) == "":
			return ps.Void, c.Host.Unsetenv(a.text(0))
		}
		return ps.Void, c.Host.Setenv(a.text(0), a.text(1))
	}).Effects = effect.WriteLocal
	static(t, "GetEnvironmentVariables(EnvironmentVariableTarget?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		table := newKeyed(c, ps.HashtableType, false, nil)
		all, err := c.Host.Environ()
		for _, pair := range all {
			if name, text, _ := strings.Cut(pair, "="); a.enum(0) == 0 {
				table.Set(name, text)
			}
		}
		return table, err
	}).Effects = effect.ReadLocal
	static(t, "ExpandEnvironmentVariables(string)", expandVariables).Effects = effect.ReadLocal
}

// expandVariables fills in each %NAME% that is set.
func expandVariables(c *ps.Context, a arguments) (ps.Value, error) {
	parts := strings.Split(a.text(0), "%")
	pieces := []ps.Value{parts[0]}
	for i := 1; i < len(parts); i++ {
		text, isSet, err := c.Host.Getenv(parts[i])
		if err != nil {
			return nil, err
		}
		if isSet && i+1 < len(parts) {
			i++
		} else {
			text = "%"
		}
		pieces = append(pieces, text, parts[i])
	}
	return ps.Join(c, pieces, "")
}

func defineFolders(t *ps.Type) {
	enumeration("System.Environment+SpecialFolder", false, "Desktop", "MyDocuments", 5, "Personal", 5, "Startup", 7, "MyMusic", 13, "MyVideos", "DesktopDirectory", 16,
		"ApplicationData", 26, "LocalApplicationData", 28, "CommonApplicationData", 35, "Windows", "System", "ProgramFiles", "MyPictures", "UserProfile")
	static(t, "GetFolderPath(Environment+SpecialFolder)", func(c *ps.Context, a arguments) (ps.Value, error) {
		place := map[string][2]string{
			"Desktop": {"Desktop"}, "DesktopDirectory": {"Desktop"}, "MyDocuments": {"Documents"}, "MyMusic": {"Music"}, "MyVideos": {"Videos"},
			"MyPictures": {"Pictures"}, "UserProfile": {"."}, "CommonApplicationData": {"/usr/share"},
			"ApplicationData": {".config", "XDG_CONFIG_HOME"}, "LocalApplicationData": {".local/share", "XDG_DATA_HOME"},
		}[a[0].(ps.Enum).String()]
		home, err := c.Host.Home()
		chosen, _, envErr := c.Host.Getenv(place[1])
		if err = cmp.Or(err, envErr); err != nil || place[0] == "" {
			return "", err
		}
		folder := cmp.Or(chosen, place[0])
		if !path.IsAbs(folder) {
			folder = path.Join(home, folder)
		}
		if _, err = c.Host.Stat(folder); host.IsMissing(err) {
			return "", nil
		}
		return folder, err
	}).Effects = effect.ReadLocal
}

func definePlatform(environment *ps.Type) {
	const interop = "System.Runtime.InteropServices."
	system, information, name := staticClass("System.OperatingSystem"), staticClass(interop+"RuntimeInformation"), staticClass(interop+"OSPlatform")
	platforms := enumeration("System.PlatformID", false, "Win32NT", 2, "Unix", 4, "MacOSX", 6, "Other")
	fact(environment, "OSVersion", (*host.Handle).Platform, func(p host.Platform) ps.Value {
		var version Version
		for i, digits := range strings.FieldsFunc(p.Kernel, func(r rune) bool { return r < '0' || r > '9' }) {
			if i < len(version) {
				version[i], _ = strconv.Atoi(digits) // too many digits give the greatest number
			}
		}
		return ps.NewObject(system, "Platform", ps.Enum{Of: platforms, Number: 4}, "ServicePack", "", "Version", version, "VersionString", "Unix "+version.String())
	})
	query(system, "ToString()", func(o *ps.Object, _ arguments) ps.Value { return field(o, "VersionString") })
	for _, os := range [][3]string{{"linux", "Linux", "Linux"}, {"darwin", "OSX", "MacOS"}, {"windows", "Windows", "Windows"}, {"freebsd", "FreeBSD", "FreeBSD"}} {
		name.Constant(os[1], singleton{name, strings.ToUpper(os[1])})
		function(system, "Is"+os[2]+"()", func(arguments) bool { return runtime.GOOS == os[0] })
	}
	running := strings.Replace(runtime.GOOS, "darwin", "osx", 1)
	function(information, "IsOSPlatform(string)", func(a arguments) bool { return strings.EqualFold(a.text(0), running) })
	fact(information, "OSDescription", (*host.Handle).Platform, func(p host.Platform) string { return titleCase(p.OS) + " " + p.Kernel })
	architectures := enumeration(interop+"Architecture", false, "X86", "X64", "Arm", "Arm64")
	architecture := ps.Enum{Of: architectures, Number: int64(slices.Index([]string{"386", "amd64", "arm", "arm64"}, runtime.GOARCH))}
	information.Constant("OSArchitecture", architecture)
	information.Constant("ProcessArchitecture", architecture)
}
