package host

import (
	"context"
	"crypto/rand"
	"os"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // small containers and Windows have no zone files

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// Now gives the time, in UTC. [Handle.Zone] gives the zone to show it in.
func (h *Handle) Now() (time.Time, error) {
	return obtain(h, action{effect: effect.ReadLocal, op: "read the clock"}, func() (time.Time, error) {
		return time.Now().UTC(), nil
	})
}

// Sleep waits, and needs no effect.
func (h *Handle) Sleep(d time.Duration) error {
	return h.perform(action{effect: effect.Pure, op: "sleep"}, func() error {
		return sleep(h.budget.Context(), d)
	})
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Random fills p with bytes that are fit for secrets. It is ReadLocal.
func (h *Handle) Random(p []byte) error {
	return h.perform(action{effect: effect.ReadLocal, op: "draw random bytes"}, func() error {
		_, err := rand.Read(p)
		return err
	})
}

// Zone gives the local time zone: that of the session's TZ, or else the machine's.
// In a deterministic session it is UTC. It is ReadLocal.
func (h *Handle) Zone() (*time.Location, error) { return h.ZoneOf(lookupEnv(h.host.environ(), "TZ")) }

// ZoneOf is [Handle.Zone] for a TZ that is not the session's.
func (h *Handle) ZoneOf(name string, isSet bool) (*time.Location, error) {
	return obtain(h, action{effect: effect.ReadLocal, op: "read the time zone"}, func() (*time.Location, error) {
		name = strings.TrimPrefix(name, ":")
		switch {
		case h.host.deterministic, isSet && name == "", !isSet && !h.host.isReal:
			return time.UTC, nil
		case !isSet && onWindows:
			return time.Local, nil
		case !isSet:
			name = machineZoneFile
		}
		return h.host.zone(name)
	})
}

// NamedZone gives a time zone such as "Europe/Paris". It needs no effect.
func (h *Handle) NamedZone(name string) (*time.Location, error) {
	return obtain(h, action{effect: effect.Pure, op: "find the time zone", name: name}, func() (*time.Location, error) {
		if name == "" || name[0] == '/' {
			return nil, unknownZone(name)
		}
		return h.host.zone(name)
	})
}

const machineZoneFile = "/etc/localtime"

// zone remembers what it loads, as a script may ask for each of a million rows.
func (m *machine) zone(name string) (*time.Location, error) {
	if known, ok := m.zones.Load(name); ok {
		return known.(*time.Location), nil
	}
	zone, err := m.loadZone(name)
	if err != nil {
		return nil, unknownZone(name)
	}
	m.zones.Store(name, zone)
	return zone, nil
}

func (m *machine) loadZone(name string) (*time.Location, error) {
	switch {
	case name == "Local": // Go's name for the zone of this process
		return nil, os.ErrNotExist
	case name[0] != '/' || !m.isReal:
		zone, err := time.LoadLocation(name)
		if err != nil && regexp.MustCompile(posixZonePattern).MatchString(name) {
			return posixZone(name)
		}
		return zone, err
	}
	info, err := os.Stat(name)
	switch {
	case err != nil && name == machineZoneFile:
		return time.UTC, nil
	case err != nil || !info.Mode().IsRegular():
		return nil, os.ErrNotExist
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return time.LoadLocationFromTZData("Local", data)
}

// posixZonePattern matches the old form of TZ, such as JST-9 or CET-1CEST,M3.5.0,M10.5.0/3.
const posixZonePattern = `^([A-Za-z]{3,}|<[-+\w]{3,}>)[-+]?\d\d?(:\d\d){0,2}([A-Za-z]{3,}(,M\d+\.\d\.\d(/\d+)?){2})?$`

// posixZone makes a zone file (RFC 8536) with no history, whose footer is the rule.
func posixZone(rule string) (*time.Location, error) {
	block := "TZif2" + strings.Repeat("\x00", 15+4*4) + // no transitions and no leap seconds
		"\x00\x00\x00\x01" + "\x00\x00\x00\x01" + strings.Repeat("\x00", 6+1) // one nameless type
	return time.LoadLocationFromTZData(rule, []byte(block+block+"\n"+rule+"\n"))
}

func unknownZone(name string) error {
	return diag.New(diag.BadArg, "unknown time zone %s", quote(name)).WithHint(`use a name such as "Europe/Paris" or "UTC"`)
}
