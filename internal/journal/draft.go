package journal

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/filelock"
	"github.com/ish-lang/ish/internal/snapshot"
)

// maxLosses bounds what one run or transaction lists.
const maxLosses = 100

// A draft is a step in progress. Each addition goes to its file before the change that it allows for,
// and the file is locked for as long as its process lives.
type draft struct {
	draftHeader
	file        *os.File
	size        int64
	captures    []capture
	lost        []Loss
	transaction *mark // where the outermost open one began

	latest map[coverage]int // the index of the last capture, plus one
}

type draftHeader struct {
	Version int       `json:"version"`
	Run     string    `json:"run"`
	What    string    `json:"what"`
	Began   time.Time `json:"began"`
}

// A capture is what was at a path.
type capture struct {
	path    snapshot.Name
	shallow bool
	node    *snapshot.Node
	time    time.Time

	previous int // what draft.latest held before it
}

func (c capture) coverage() coverage { return coverage{c.path, !c.shallow} }

// isExact reports whether the capture is of less than the whole workspace.
func (c capture) isExact() bool { return c.path != "" || c.shallow }

type coverage struct {
	path snapshot.Name
	deep bool
}

// A mark is a point in a draft.
type mark struct {
	captures, lost int
	size           int64
}

// A record is one line of a draft's file.
type record struct {
	Is      string        `json:"is"` // capture, loss, begin or end
	Path    snapshot.Name `json:"path,omitzero"`
	Shallow bool          `json:"shallow,omitzero"`
	Bytes   int           `json:"bytes,omitzero"` // of the tree that follows the line
	Time    time.Time     `json:"time,omitzero"`
	Loss    Loss          `json:"loss,omitzero"`
}

func (l *ledger) newDraft(what string, now time.Time) (*draft, error) {
	d := &draft{draftHeader: draftHeader{version, strings.ToLower(rand.Text()[:16]), shorten(what), now}, latest: map[coverage]int{}}
	file, err := os.OpenFile(filepath.Join(l.drafts, l.key+"-"+d.Run), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	d.file = file
	if err = errors.Join(filelock.Lock(file), d.write(d.draftHeader, nil)); err != nil {
		return nil, errors.Join(err, d.remove())
	}
	return d, nil
}

func (d *draft) remove() error {
	_ = d.file.Close() // Windows removes no open file
	return os.Remove(d.file.Name())
}

func (d *draft) write(line any, tree []byte) error {
	text, _ := json.Marshal(line) // its types all encode
	text = slices.Concat(text, []byte{'\n'}, tree)
	if _, err := d.file.WriteAt(text, d.size); err != nil {
		return errors.Join(err, d.file.Truncate(d.size))
	}
	d.size += int64(len(text))
	return nil
}

func (d *draft) mark() mark { return mark{len(d.captures), len(d.lost), d.size} }

// marker is in the environment of a transaction's programs, so that they can be found if ish is killed.
func (d *draft) marker() string { return "IRONSHELL_TRANSACTION=" + d.Run }

func (d *draft) addCapture(c capture) error {
	tree := snapshot.Encode(c.node)
	if err := d.write(record{Is: "capture", Path: c.path, Shallow: c.shallow, Bytes: len(tree), Time: c.time.UTC()}, tree); err != nil {
		return err
	}
	c.previous = d.latest[c.coverage()]
	d.captures = append(d.captures, c)
	d.latest[c.coverage()] = len(d.captures)
	return nil
}

func (d *draft) addLoss(loss Loss, since mark) error {
	if len(d.lost)-since.lost >= maxLosses {
		loss = Loss{"more", "there is too much to list"}
	}
	if slices.Contains(d.lost[since.lost:], loss) {
		return nil
	}
	if err := d.write(record{Is: "loss", Loss: loss}, nil); err != nil {
		return err
	}
	d.lost = append(d.lost, loss)
	return nil
}

// covers reports whether a path has been captured since a mark, and if deep, all below it too.
func (d *draft) covers(path snapshot.Name, deep bool, since mark) bool {
	return isCovered(path, deep, func(c coverage) bool { return d.latest[c] > since.captures })
}

// captured gives what the closest capture found at a path.
func (d *draft) captured(path snapshot.Name) (e snapshot.Entry) {
	isCovered(path, true, func(c coverage) bool {
		i := d.latest[c]
		if i > 0 {
			e = d.captures[i-1].node.At(path[len(c.path):]).Get()
		}
		return i > 0
	})
	return e
}

func isCovered(path snapshot.Name, deep bool, has func(coverage) bool) bool {
	if !deep && has(coverage{path, false}) {
		return true
	}
	for ; !has(coverage{path, true}); path, _ = path.Split() {
		if path == "" {
			return false
		}
	}
	return true
}

// forget drops the captures since a mark if those since an earlier one cover them all, so that a loop of transactions does not grow.
func (d *draft) forget(since, earlier mark) error {
	recent := d.captures[since.captures:]
	if len(recent) == 0 || len(d.lost) > since.lost {
		return nil
	}
	wasCaptured := func(c coverage) bool {
		i := d.latest[c]
		for i > since.captures {
			i = d.captures[i-1].previous
		}
		return i > earlier.captures
	}
	for _, c := range recent {
		if !isCovered(c.path, !c.shallow, wasCaptured) {
			return nil
		}
	}
	if err := d.file.Truncate(since.size); err != nil {
		return err
	}
	for _, c := range slices.Backward(recent) {
		d.latest[c.coverage()] = c.previous
	}
	d.captures, d.size = slices.Delete(d.captures, since.captures, len(d.captures)), since.size
	return nil
}

// readDraft reads as much as was written whole. The draft has no header if not even that was.
func readDraft(path string) (*draft, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	d, r := &draft{file: file}, bufio.NewReader(file)
	for first := true; ; first = false {
		var next record
		line, err := r.ReadBytes('\n')
		switch {
		case err != nil:
		case first:
			err = decodeHeader(path, line, &d.draftHeader)
		default:
			if err = json.Unmarshal(line, &next); err == nil {
				err = d.replay(next, r)
			}
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return d, nil
		} else if err != nil {
			return nil, damaged(path, err)
		}
	}
}

func (d *draft) replay(r record, rest io.Reader) error {
	switch r.Is {
	case "begin":
		d.transaction = new(d.mark())
	case "end":
		d.transaction = nil
	case "loss":
		d.lost = append(d.lost, r.Loss)
	case "capture":
		var tree bytes.Buffer
		if _, err := io.CopyN(&tree, rest, int64(r.Bytes)); err != nil {
			return err
		}
		node, err := snapshot.Decode(tree.Bytes())
		d.captures = append(d.captures, capture{path: r.Path, shallow: r.Shallow, node: node, time: r.Time})
		return err
	}
	return nil
}

// finish makes a step of a draft, if it has changed anything, and removes it.
func (l *ledger) finish(ctx context.Context, d *draft) error {
	changes, lost, err := l.changesSince(ctx, d, mark{}, claimUnrecorded, false)
	if snapshot.IsDiskFull(err) { // what is there now is only needed once it is overwritten
		changes, lost, err = l.changesSince(ctx, d, mark{}, claimUnrecorded, true)
	}
	if err != nil {
		return err
	}
	if len(changes) > 0 || len(lost) > 0 {
		exact := !slices.ContainsFunc(d.captures, func(c capture) bool { return !c.isExact() })
		if err := l.addStep(Step{Kind: Ran, Run: d.Run, What: d.What, Exact: exact, Lost: lost}, changes); err != nil {
			return err
		}
	}
	if err := d.remove(); err != nil {
		return err
	}
	return l.tidy()
}
