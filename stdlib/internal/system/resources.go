package system

import (
	"math"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

var resources = []*builtin.Decl{
	{
		Signature: "sys.cpu_count() -> Int",
		Effects:   effect.ReadLocal,
		Summary:   "Counts the logical processors that ish may use.",
		Example:   `sys.cpu_count() >= 1  #=> true`,
		Run:       fact((*host.Handle).Platform, func(p host.Platform) value.Value { return value.Int(p.CPUs) }),
	},
	{
		Signature: "sys.cpu_info() -> {cores: Int, model: String, mhz: Float|Null}",
		Effects:   effect.ReadLocal,
		Summary:   "Describes the machine's processors.",
		Detail:    "`cores` counts logical ones. `model` and `mhz` are those of the first; `mhz` is null where the system does not tell.",
		Example:   `sys.cpu_info().cores >= 1  #=> true`,
		Run:       fact((*host.Handle).CPUs, cpuInfo),
	},
	{
		Signature: "sys.mem_info() -> {total: Int, used: Int, available: Int, swap_total: Int, swap_used: Int}",
		Effects:   effect.ReadLocal,
		Summary:   "Measures the machine's memory.",
		Detail:    "`available` includes caches that the system would give up.",
		Example: `let memory = sys.mem_info()
memory.used + memory.available == memory.total  #=> true`,
		Run: fact((*host.Handle).Memory, memoryInfo),
	},
	{
		Signature: "sys.disk_info() -> Array<{mount: String, device: String, type: String, total: Int, used: Int, available: Int}>",
		Aliases:   []string{"fs.df"},
		Effects:   effect.ReadLocal,
		Summary:   "Lists the mounted file systems that have a size.",
		Example:   `fs.df() | all(.used <= .total)  #=> true`,
		Run:       fact((*host.Handle).Disks, rows(diskRow)),
	},
	{
		Signature: "sys.load_avg() -> {one: Float, five: Float, fifteen: Float}",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the average number of runnable processes over one, five and fifteen minutes.",
		Example:   `sys.load_avg().five >= 0  #=> true`,
		Run: fact((*host.Handle).Load, func(l host.Load) value.Value {
			return loadShape.New(hundredths(l.One), hundredths(l.Five), hundredths(l.Fifteen))
		}),
	},
	{
		Signature: "sys.uptime() -> Int",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the seconds since the machine started.",
		Example:   `sys.uptime() < now()  #=> true`,
		Run:       fact((*host.Handle).Uptime, func(d time.Duration) value.Value { return value.Int(int64(d / time.Second)) }),
	},
	{
		Signature: "net.interfaces() -> Array<{name: String, ip: String|Null, addresses: Array<String>, mac: String|Null, " +
			"mtu: Int, is_up: Bool, is_loopback: Bool}>",
		Effects: effect.ReadLocal,
		Summary: "Lists the network interfaces.",
		Detail:  "`ip` is the first IPv4 address, or else the first address. `addresses` has them all, as in `\"127.0.0.1/8\"`.",
		Example: `net.interfaces() | where(.is_loopback) | .ip | first  #=> "127.0.0.1"`,
		Run:     fact((*host.Handle).Interfaces, rows(interfaceRow)),
	},
}

var (
	cpuShape       = value.NewShape("cores", "model", "mhz")
	memoryShape    = value.NewShape("total", "used", "available", "swap_total", "swap_used")
	diskShape      = value.NewShape("mount", "device", "type", "total", "used", "available")
	loadShape      = value.NewShape("one", "five", "fifteen")
	interfaceShape = value.NewShape("name", "ip", "addresses", "mac", "mtu", "is_up", "is_loopback")
)

func rows[T any](row func(T) value.Value) func([]T) value.Value {
	return func(list []T) value.Value {
		items := make([]value.Value, len(list))
		for i, item := range list {
			items[i] = row(item)
		}
		return value.Array(items)
	}
}

func cpuInfo(cpus []host.CPU) value.Value {
	var first host.CPU
	if len(cpus) > 0 {
		first = cpus[0]
	}
	mhz := value.Null()
	if first.MHz > 0 {
		mhz = value.Float(first.MHz)
	}
	return cpuShape.New(value.Int(len(cpus)), value.String(first.Model), mhz)
}

func memoryInfo(m host.Memory) value.Value {
	return memoryShape.New(size(m.Total), size(m.Total-m.Available), size(m.Available), size(m.SwapTotal), size(m.SwapTotal-m.SwapFree))
}

func diskRow(d host.Disk) value.Value {
	return diskShape.New(value.String(d.Mount), value.String(d.Device), value.String(d.Type), size(d.Total), size(d.Used), size(d.Available))
}

func interfaceRow(f host.Interface) value.Value {
	var ip string
	for _, address := range f.Addresses {
		if ip == "" || strings.Contains(ip, ":") && !strings.Contains(address, ":") {
			ip, _, _ = strings.Cut(address, "/")
		}
	}
	return interfaceShape.New(value.String(f.Name), unlessEmpty(ip), value.Strings(f.Addresses), unlessEmpty(f.MAC),
		value.Int(f.MTU), value.Bool(f.Up), value.Bool(f.Loopback))
}

// size saturates, as a network file system may claim eight exbibytes.
func size(bytes uint64) value.Value { return value.Int(int64(min(bytes, math.MaxInt64))) }

func hundredths(f float64) value.Value { return value.Float(math.Round(f*100) / 100) }

func unlessEmpty(text string) value.Value {
	if text == "" {
		return value.Null()
	}
	return value.String(text)
}
