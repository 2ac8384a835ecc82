package guard

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/journal"
	"github.com/ish-lang/ish/internal/policy"
)

// journals reports whether every run is recorded.
func (s *Settings) journals() bool {
	forced := s.get("JOURNAL")
	return forced == "" && s.Agent && !s.Sandbox || slices.Contains([]string{"on", "1", "true"}, forced)
}

// IsGated reports whether this ish is itself a program under a gate.
func (s *Settings) IsGated() bool { return lookup(s.Env, gatedVariable) != "" }

// NewJournal gives the session's journal. It covers the workspace, or where there is none the starting folder.
func (o Office) NewJournal(notices io.Writer) *journal.Journal {
	config := journal.Config{
		Workspace: o.Dir, On: o.journals(), MaxTotal: o.JournalMB << 20, MaxFile: o.JournalFileMB << 20,
		State: func() (string, error) {
			if scratch := o.get("TRIAL"); scratch != "" { // what happens in a view must not be taken for the workspace's history
				return filepath.Join(scratch, "state"), nil
			}
			dir, err := o.State()
			return string(dir), err
		},
		Notice: func(kind, target, message string) { o.tell(cmp.Or(notices, io.Discard), kind, target, message) },
		Redact: func(text string) string { return o.Redactor().Redact(text) },
	}
	g := o.Guard
	if g == nil {
		return journal.New(config)
	}
	config.Workspace, config.Temp, config.Redact = cmp.Or(g.Workspace, o.Dir), g.temp, g.redactor.Redact
	g.journal = journal.New(config)
	return g.journal
}

// destroysForGood gives a file that a request would destroy and that the journal could not bring back, or "".
// It matters only under contained, which lets things be destroyed because they can be undone.
func (g *Guard) destroysForGood(r *request) string {
	if g.policy.Base != policy.Contained || g.journal == nil || !g.journal.On || r.op == opRestore {
		return ""
	}
	for _, p := range r.Paths {
		overwrites := p.Classes&effect.WriteLocal != 0 && !isFolder(p.Name) &&
			(slices.Contains([]string{"write", "copy"}, r.op) || r.runs("cp", "truncate", "dd", "shred", "sed"))
		var path string
		switch {
		case p.Classes&effect.Destructive == 0 && !overwrites:
		case r.isDue:
			path = g.journal.Unkept(p.Name, r.Argv != nil)
		default: // a forecast captures nothing, and may be made while an undo holds the journal
			path = g.journal.Oversized(p.Name)
		}
		if path != "" {
			return path
		}
	}
	return ""
}

func (g *Guard) connecting(r *request) error {
	if g.journal == nil {
		return nil
	}
	return g.journal.Connecting(r.Hosts[0])
}
