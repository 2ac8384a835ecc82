package host

import (
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

func uptime() (time.Duration, error) {
	boot, err := unix.SysctlTimeval("kern.boottime")
	if err != nil {
		return 0, err
	}
	return time.Since(time.Unix(boot.Unix())), nil
}

func load() (Load, error) {
	// struct loadavg is three 32-bit figures, padding, and their 64-bit scale.
	raw, err := unix.SysctlRaw("vm.loadavg")
	if err != nil || len(raw) < 24 {
		return Load{}, errors.ErrUnsupported
	}
	figure := func(i int) float64 {
		return float64(binary.NativeEndian.Uint32(raw[4*i:])) / float64(binary.NativeEndian.Uint64(raw[16:]))
	}
	return Load{figure(0), figure(1), figure(2)}, nil
}

func cpus() ([]CPU, error) {
	model, err := unix.Sysctl("machdep.cpu.brand_string")
	return slices.Repeat([]CPU{{Model: model}}, runtime.NumCPU()), err
}

func disks() (list []Disk, err error) {
	count, err := unix.Getfsstat(nil, unix.MNT_NOWAIT)
	if err != nil {
		return nil, err
	}
	stats := make([]unix.Statfs_t, count)
	if count, err = unix.Getfsstat(stats, unix.MNT_NOWAIT); err != nil {
		return nil, err
	}
	for _, stat := range stats[:count] {
		if block := uint64(stat.Bsize); stat.Blocks > 0 {
			list = append(list, Disk{
				Device: unix.ByteSliceToString(stat.Mntfromname[:]),
				Mount:  unix.ByteSliceToString(stat.Mntonname[:]),
				Type:   unix.ByteSliceToString(stat.Fstypename[:]),
				Total:  stat.Blocks * block, Used: (stat.Blocks - stat.Bfree) * block, Available: stat.Bavail * block,
			})
		}
	}
	return list, nil
}

func relatives() ([]relative, error) {
	const zombie = 5 // SZOMB
	table, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	list := make([]relative, len(table))
	for i := range table {
		p := &table[i]
		list[i] = relative{
			pid: int(p.Proc.P_pid), parent: int(p.Eproc.Ppid), group: int(p.Eproc.Pgid),
			started: p.Proc.P_starttime.Nano(), zombie: p.Proc.P_stat == zombie,
		}
	}
	return list, err
}

// The use of memory and processors is known only to calls that need cgo.

func memory() (Memory, error)           { return Memory{}, errors.ErrUnsupported }
func processes() ([]ProcessInfo, error) { return nil, errors.ErrUnsupported }
