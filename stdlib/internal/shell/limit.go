package shell

import (
	"io"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// The system holds programs to the limits that ulimit sets. The shell shares its process with others,
// so it holds itself to those on files.

// Limit gives the limit on a resource, if ulimit has set one.
func (p *Proc) Limit(r host.Resource) (host.ResourceLimit, bool) {
	for _, limit := range p.Limits {
		if limit.Resource == r {
			return limit, true
		}
	}
	return host.ResourceLimit{Resource: r, Soft: host.Unlimited, Hard: host.Unlimited}, false
}

// mayOpen reports whether a number is within the limit on open files.
func (p *Proc) mayOpen(fd int) bool {
	limit, _ := p.Limit(host.OpenFiles)
	return fd <= maxDescriptor && uint64(fd) < limit.Soft
}

// writeWithin writes as much as the limit on the size of files allows, and fails as SIGXFSZ would if that is not all.
func (p *Proc) writeWithin(file *host.File, text string) error {
	room := p.roomIn(file)
	if _, err := file.WriteString(text[:min(uint64(len(text)), room)]); err != nil || uint64(len(text)) <= room {
		return err
	}
	signal, err := host.ParseSignal("XFSZ")
	if err != nil {
		return err
	}
	action, trapped := p.traps.actions["SIGXFSZ"]
	if !trapped {
		return diag.Exit(128 + int(signal))
	}
	if action != "" {
		p.inbox.post(signal)
	}
	return diag.New(diag.IO, "File too large")
}

func (p *Proc) roomIn(file *host.File) uint64 {
	limit, _ := p.Limit(host.FileSize)
	if limit.Soft == host.Unlimited {
		return host.Unlimited
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return host.Unlimited
	}
	offset, _ := file.Seek(0, io.SeekCurrent) // one that appends starts at 0 too, so its size counts
	return limit.Soft - min(uint64(max(offset, info.Size())), limit.Soft)
}
