package system

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

var identity = []*builtin.Decl{
	{
		Signature: "sys_info() -> {hostname: String, os: String, family: String, arch: String, kernel: String, cpu_count: Int}",
		Aliases:   []string{"sys.info"},
		Effects:   effect.ReadLocal,
		Summary:   "Describes the machine.",
		Detail:    "`family` is `\"unix\"` or `\"windows\"`.",
		Example:   `sys_info().os == platform()  #=> true`,
		Run:       fact((*host.Handle).Platform, info),
	},
	{
		Signature: "hostname() -> String",
		Aliases:   []string{"sys.hostname"},
		Effects:   effect.ReadLocal,
		Summary:   "Gives the machine's name.",
		Example:   `hostname() != ""  #=> true`,
		Run:       fact((*host.Handle).Platform, func(p host.Platform) value.Value { return value.String(p.Hostname) }),
	},
	{
		Signature: "platform() -> String",
		Aliases:   []string{"sys.os"},
		Effects:   effect.ReadLocal,
		Summary:   "Names the operating system: `\"linux\"`, `\"macos\"`, `\"windows\"` and so on.",
		Example: `let opener = if platform() == "macos" { "open" } else { "xdg-open" }
opener | ends_with("open")  #=> true`,
		Run: fact((*host.Handle).Platform, osName),
	},
	{
		Signature: "sys.arch() -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Names the processor's architecture: `\"x86_64\"`, `\"aarch64\"` and so on.",
		Example:   `sys.arch() == sys.info().arch  #=> true`,
		Run:       fact((*host.Handle).Platform, archName),
	},
	{
		Signature: "sys.kernel() -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the kernel's release.",
		Example:   `sys.kernel() | regex_match('^\d+\.')  #=> true`,
		Run:       fact((*host.Handle).Platform, func(p host.Platform) value.Value { return value.String(p.Kernel) }),
	},
	{
		Signature: "sys.user() -> {name: String, uid: Int, gid: Int}",
		Effects:   effect.ReadLocal,
		Summary:   "Describes the account that ish runs as.",
		Detail:    "On Windows `uid` and `gid` are -1.",
		Example:   "sys.user().uid == int(`id -u`)  #=> true",
		Run: fact((*host.Handle).User, func(u host.User) value.Value {
			return userShape.New(value.String(u.Name), value.Int(u.UID), value.Int(u.GID))
		}),
	},
	{
		Signature: "sys.pid() -> Int",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the id of the process that ish runs in.",
		Example:   `ps() | any(.pid == sys.pid())  #=> true`,
		Run:       fact((*host.Handle).PID, value.Int[int]),
	},
}

var (
	infoShape = value.NewShape("hostname", "os", "family", "arch", "kernel", "cpu_count")
	userShape = value.NewShape("name", "uid", "gid")
)

// fact makes a builtin that reads something from the host and shows it as a value.
func fact[T any](read func(*host.Handle) (T, error), show func(T) value.Value) builtin.Func {
	return func(c *builtin.Context, _ []value.Value) (value.Value, error) {
		found, err := read(c.Host)
		if err != nil {
			return value.Null(), err
		}
		return show(found), nil
	}
}

func info(p host.Platform) value.Value {
	family := "unix"
	if p.OS == "windows" {
		family = p.OS
	}
	return infoShape.New(value.String(p.Hostname), osName(p), value.String(family), archName(p),
		value.String(p.Kernel), value.Int(p.CPUs))
}

func osName(p host.Platform) value.Value {
	if p.OS == "darwin" {
		return value.String("macos")
	}
	return value.String(p.OS)
}

func archName(p host.Platform) value.Value {
	switch p.Arch {
	case "amd64":
		return value.String("x86_64")
	case "arm64":
		return value.String("aarch64")
	case "386":
		return value.String("x86")
	default:
		return value.String(p.Arch)
	}
}
