package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/snapshot"
)

// A Kind says what made a step.
type Kind string

// The kinds. Undo reverses the first two, and redo the others.
const (
	Ran      Kind = "run"
	Redo     Kind = "redo"
	Undo     Kind = "undo"
	Rollback Kind = "rollback"
)

func (k Kind) isForward() bool { return k == Ran || k == Redo }

// A Step is one entry of the journal. Steps are only ever added: to undo one is to add its reverse.
type Step struct {
	Version  int       `json:"version"`
	ID       int64     `json:"id"`
	Time     time.Time `json:"time"`
	Kind     Kind      `json:"kind"`
	Run      string    `json:"run,omitzero"`
	What     string    `json:"what"`
	Reverses int64     `json:"reverses,omitzero"`
	Exact    bool      `json:"exact,omitzero"` // no snapshot of the whole was compared, so its changes are its own
	Lost     []Loss    `json:"lost,omitzero"`

	Reversed bool `json:"-"` // by a later step
	path     string
}

// stepFiles lists the steps in a folder, oldest first.
func stepFiles(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".jsonl") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, err
}

func (l *ledger) nextID() (int64, error) {
	paths, err := stepFiles(l.path("steps"))
	if len(paths) == 0 {
		return 1, err
	}
	last := paths[len(paths)-1]
	id, err := strconv.ParseInt(strings.TrimSuffix(filepath.Base(last), ".jsonl"), 10, 64)
	return id + 1, damaged(last, err)
}

func (l *ledger) addStep(step Step, changes []snapshot.Change) (err error) {
	if step.ID, err = l.nextID(); err != nil {
		return err
	}
	return l.writeStep(l.path("steps"), step, changes)
}

func (l *ledger) writeStep(folder string, step Step, changes []snapshot.Change) error {
	step.Version, step.Time = version, time.Now().UTC()
	var text bytes.Buffer
	lines := json.NewEncoder(&text)
	_ = lines.Encode(step) // their types all encode
	for _, c := range changes {
		_ = lines.Encode(c)
	}
	l.usage.Now += snapshot.DiskSize(int64(text.Len()))
	return writeWhole(filepath.Join(folder, fmt.Sprintf("%012d.jsonl", step.ID)), text.Bytes())
}

func readStep(path string) (step Step, err error) {
	file, err := os.Open(path)
	if err != nil {
		return step, err
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadBytes('\n') // a line that is cut short does not decode
	step.path = path
	return step, decodeHeader(path, line, &step)
}

func (l *ledger) readChanges(path string) (changes []snapshot.Change, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := json.NewDecoder(bufio.NewReader(file))
	for err = lines.Decode(&Step{}); err == nil && lines.More(); {
		var c snapshot.Change
		err = lines.Decode(&c)
		changes = append(changes, c)
	}
	return changes, damaged(path, err)
}

// stepsSince gives the steps that were added after a time, oldest first.
func (l *ledger) stepsSince(since time.Time) (steps []Step, err error) {
	paths, err := stepFiles(l.path("steps"))
	reversed := map[int64]bool{}
	for _, path := range slices.Backward(paths) {
		step, err := readStep(path)
		if err != nil {
			return nil, err
		}
		if step.Time.Before(since) {
			break
		}
		step.Reversed, reversed[step.Reverses] = reversed[step.ID], true
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return steps, err
}
