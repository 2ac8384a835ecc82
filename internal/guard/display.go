package guard

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/handles"
	"github.com/ish-lang/ish/internal/state"
)

// Display is what the operator has said of how results are shown.
type Display struct {
	HandleBytes   int // zero for no handles
	TokenBudget   int // zero for none
	Deterministic bool
}

// Display reads those settings from the environment.
func (s *Settings) Display() (Display, error) {
	const defaultHandleBytes = 2048
	d := Display{HandleBytes: defaultHandleBytes}
	for _, setting := range []struct {
		name   string
		number *int
	}{{"HANDLE_BYTES", &d.HandleBytes}, {"TOKEN_BUDGET", &d.TokenBudget}} {
		if text := s.get(setting.name); text != "" {
			var err error
			if *setting.number, err = strconv.Atoi(strings.TrimSpace(text)); err != nil || *setting.number < 0 {
				return Display{}, badSetting(setting.name, text, "a whole number, or 0 for no limit")
			}
		}
	}
	text := s.get("DETERMINISTIC")
	if d.Deterministic = slices.Contains([]string{"on", "1", "true"}, text); !d.Deterministic && !slices.Contains([]string{"", "off", "0", "false"}, text) {
		return Display{}, badSetting("DETERMINISTIC", text, "1 or 0")
	}
	return d, nil
}

// Handles gives the store of the named session, or else of the workspace or the starting folder.
func (s *Settings) Handles() handles.Store {
	return handles.Store{Folder: func() (string, error) {
		if s.Sandbox {
			return "", errNoState()
		}
		owner := "session " + s.get("SESSION")
		if s.get("SESSION") == "" {
			owner = resolve(s.abs(cmp.Or(s.TrialOf(), s.Workspace, s.Dir)), false)
		}
		if stores := s.movedHandles(); stores != "" {
			return filepath.Join(stores, state.Key(owner)), nil
		}
		dir, err := s.State()
		return filepath.Join(string(dir), "handles", state.Key(owner)), err
	}}
}

// movedHandles gives the folder of all stores, if the operator has put it outside the state folder.
func (s *Settings) movedHandles() string {
	if dir := s.get("SESSION_DIR"); dir != "" {
		return filepath.Join(s.abs(dir), "handles")
	}
	return ""
}
