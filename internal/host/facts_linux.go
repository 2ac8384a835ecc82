package host

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// clockTick is the unit of times in /proc, which is the same on every architecture that Go has.
const clockTick = 10 * time.Millisecond

func readText(name string) (string, error) {
	data, err := os.ReadFile(name)
	return string(data), err
}

// properties yields the lines of the form "name: value".
func properties(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(text) {
			if name, value, ok := strings.Cut(line, ":"); ok && !yield(strings.TrimSpace(name), strings.TrimSpace(value)) {
				return
			}
		}
	}
}

// number reads a figure that the kernel wrote.
func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func scanFile(name string, values ...any) error {
	text, err := readText(name)
	if err == nil {
		_, err = fmt.Sscan(text, values...)
	}
	return err
}

func uptime() (time.Duration, error) {
	var seconds float64
	err := scanFile("/proc/uptime", &seconds)
	return time.Duration(seconds * float64(time.Second)), err
}

func load() (l Load, err error) {
	err = scanFile("/proc/loadavg", &l.One, &l.Five, &l.Fifteen)
	return l, err
}

func cpus() (list []CPU, err error) {
	text, err := readText("/proc/cpuinfo")
	for name, value := range properties(text) {
		switch last := len(list) - 1; {
		case name == "processor":
			list = append(list, CPU{})
		case name == "model name" && last >= 0:
			list[last].Model = value
		case name == "cpu MHz" && last >= 0:
			list[last].MHz, _ = strconv.ParseFloat(value, 64)
		}
	}
	return list, err
}

func memory() (m Memory, err error) {
	text, err := readText("/proc/meminfo")
	fields := map[string]*uint64{
		"MemTotal": &m.Total, "MemAvailable": &m.Available, "SwapTotal": &m.SwapTotal, "SwapFree": &m.SwapFree,
	}
	for name, value := range properties(text) {
		if field := fields[name]; field != nil {
			*field = uint64(number(strings.TrimSuffix(value, " kB"))) << 10
		}
	}
	return m, err
}

func disks() (list []Disk, err error) {
	text, err := readText("/proc/self/mounts")
	unescape := strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`).Replace
	for line := range strings.Lines(text) {
		fields := strings.Split(line, " ")
		if len(fields) < 3 || fields[2] == "autofs" { // asking would mount it
			continue
		}
		d := Disk{Device: unescape(fields[0]), Mount: unescape(fields[1]), Type: fields[2]}
		var stat unix.Statfs_t
		if unix.Statfs(d.Mount, &stat) != nil || stat.Blocks == 0 {
			continue
		}
		block := uint64(cmp.Or(stat.Frsize, stat.Bsize))
		d.Total, d.Used, d.Available = stat.Blocks*block, (stat.Blocks-stat.Bfree)*block, stat.Bavail*block
		// A later mount hides an earlier one in the same place.
		list = append(slices.DeleteFunc(list, func(old Disk) bool { return old.Mount == d.Mount }), d)
	}
	return list, err
}

// A procStat is what /proc/PID/stat says.
type procStat struct {
	relative
	name        string
	busy, pages int64
}

func procStats() (stats []procStat, err error) {
	entries, err := os.ReadDir("/proc")
	for _, entry := range entries {
		pid := int(number(entry.Name()))
		if pid == 0 {
			continue
		}
		text, _ := readText("/proc/" + entry.Name() + "/stat") // empty if it has just ended
		// The name may hold spaces and parentheses.
		open, end := strings.IndexByte(text, '('), strings.LastIndexByte(text, ')')
		fields := strings.Fields(text[end+1:])
		if open < 0 || len(fields) < 22 {
			continue
		}
		field := func(n int) int64 { return number(fields[n-3]) } // numbered as in proc(5)
		// A process whose first thread has ended shows as a zombie while the others run.
		zombie := fields[0] == "Z" && field(20) <= 1
		stats = append(stats, procStat{
			relative: relative{pid: pid, parent: int(field(4)), group: int(field(5)), started: field(22), zombie: zombie},
			name:     text[open+1 : end], busy: field(14) + field(15), pages: field(24),
		})
	}
	if err == nil && len(stats) == 0 {
		err = os.ErrNotExist // nothing is mounted there
	}
	return stats, err
}

func relatives() ([]relative, error) {
	stats, err := procStats()
	list := make([]relative, len(stats))
	for i, stat := range stats {
		list[i] = stat.relative
	}
	return list, err
}

func processes() (list []ProcessInfo, err error) {
	stats, err := procStats()
	if err != nil {
		return nil, err
	}
	up, err := uptime()
	if err != nil {
		return nil, err
	}
	now, names := time.Now().UTC(), map[int]string{}
	for _, stat := range stats {
		dir := "/proc/" + strconv.Itoa(stat.pid)
		info, err := os.Stat(dir)
		if err != nil {
			continue // it has just ended
		}
		uid, _, _ := vfs.Owner(info)
		if names[uid] == "" {
			names[uid] = userName(uid)
		}
		argv, _ := readText(dir + "/cmdline") // the kernel's own threads have none
		age := max(up-time.Duration(stat.started)*clockTick, clockTick)
		list = append(list, ProcessInfo{
			PID: stat.pid, PPID: stat.parent, Name: stat.name, User: names[uid],
			CPU:     100 * float64(stat.busy) * float64(clockTick) / float64(age),
			Memory:  uint64(stat.pages) * uint64(os.Getpagesize()),
			Command: cmp.Or(strings.ReplaceAll(strings.TrimRight(argv, "\x00"), "\x00", " "), "["+stat.name+"]"),
			Started: now.Add(-age),
		})
	}
	return list, nil
}

// residentBelow adds up the memory of some processes, their descendants and their groups.
func residentBelow(leaders []int) (total int64) {
	stats, _ := procStats() // without /proc there is nothing to add
	below := map[int][]procStat{}
	var todo []procStat
	for _, stat := range stats {
		if slices.Contains(leaders, stat.pid) || slices.Contains(leaders, stat.group) {
			todo = append(todo, stat)
		} else {
			below[stat.parent] = append(below[stat.parent], stat)
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		total, todo = total+todo[0].pages*int64(os.Getpagesize()), append(todo, below[todo[0].pid]...)
	}
	return total
}

func peakResident(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		return int64(usage.Maxrss) << 10 //nolint:unconvert // its size depends on the architecture
	}
	return 0
}
