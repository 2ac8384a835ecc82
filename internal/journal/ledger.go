package journal

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/filelock"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/snapshot"
	"github.com/ish-lang/ish/internal/state"
)

// version is that of a journal's folder, and of each draft and step in it.
const version = 1

// patience is how long a wait may last before a notice explains it.
const patience = 2 * time.Second

// A ledger is the folder that holds one workspace's journal. Any number of processes share it, and take turns.
type ledger struct {
	*Config
	workspace   string // resolved
	key         string
	dir, drafts string
	lock        *os.File
	tree        snapshot.Tree
	usage       usage // valid while the lock is held

	lastIndex    *snapshot.Node
	lastChecksum [crc32.Size]byte
}

// usage is kept in the lock's file. It is an estimate, which each collection makes exact.
type usage struct{ Now, AfterCollection int64 }

type ledgerHeader struct {
	Version   int           `json:"version"`
	Workspace snapshot.Name `json:"workspace"`
}

func journals(stateDir string) string { return filepath.Join(stateDir, "journal") }
func drafts(stateDir string) string   { return filepath.Join(journals(stateDir), "open") }

func openLedger(config *Config, workspace string) (*ledger, error) {
	stateDir, err := config.State()
	if err != nil {
		return nil, err
	}
	l := &ledger{Config: config, drafts: drafts(stateDir)}
	if l.workspace, err = vfs.Resolve(vfs.Real{}, workspace); err != nil {
		return nil, l.explain(err)
	}
	l.key = state.Key(l.workspace)
	l.dir = filepath.Join(journals(stateDir), l.key)
	l.tree = snapshot.Tree{Dir: l.workspace, Store: &snapshot.Store{Dir: l.path("contents")}, MaxFile: config.MaxFile, Room: l.room}
	for _, folder := range []string{stateDir, config.Temp} {
		if path, inside := l.relative(folder); inside && folder != "" {
			l.tree.Skip = append(l.tree.Skip, path)
		}
	}
	if isWithin(stateDir, l.workspace) {
		return nil, diag.New(diag.BadArg, "the journal cannot cover %s, which is in the state folder", l.workspace)
	}
	if err := l.create(); err != nil {
		l.close()
		return nil, l.explain(err)
	}
	return l, nil
}

func (l *ledger) path(elements ...string) string {
	return filepath.Join(append([]string{l.dir}, elements...)...)
}

func (l *ledger) relative(resolved string) (path snapshot.Name, inside bool) {
	relative, inside := vfs.Within(l.workspace, resolved)
	if relative == "." {
		return "", inside
	}
	return snapshot.Name(filepath.ToSlash(relative)), inside
}

func (l *ledger) create() (err error) {
	for _, folder := range []string{l.drafts, l.path("steps"), l.tree.Store.Dir} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return err
		}
	}
	if l.lock, err = os.OpenFile(l.path("lock"), os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	text, err := os.ReadFile(l.path("journal.json"))
	if err == nil {
		return decodeHeader(l.path("journal.json"), text, &ledgerHeader{})
	}
	text, _ = json.Marshal(ledgerHeader{version, snapshot.Name(l.workspace)}) // its types all encode
	l.dropIdleJournals()
	return writeWhole(l.path("journal.json"), append(text, '\n'))
}

func (l *ledger) close() {
	l.tree.Close()
	_ = l.lock.Close() // it holds only an estimate
}

// writeWhole makes a file appear complete or not at all.
func writeWhole(path string, content []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix)
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // or else the next collection will
	}
	return err
}

const draftPrefix = "draft-"

func decodeHeader(path string, line []byte, header any) error {
	var versioned struct{ Version int }
	if err := json.Unmarshal(line, &versioned); err == nil && versioned.Version != version {
		return diag.New(diag.BadState, "%s has the format %d, which this ish does not know", path, versioned.Version).WithHint("upgrade ish")
	}
	return damaged(path, json.Unmarshal(line, header))
}

func damaged(path string, err error) error {
	if _, coded := errors.AsType[*diag.Error](err); coded || err == nil {
		return err
	}
	return diag.New(diag.BadValue, "the journal's file %s is damaged: %w", path, err).WithHint("remove that file to go on without it")
}

// explain gives a failure its code.
func (l *ledger) explain(err error) error {
	if _, coded := errors.AsType[*diag.Error](err); coded || err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	e := diag.New(diag.IO, "cannot keep the journal of %s: %w", l.Workspace, err)
	switch {
	case snapshot.IsDiskFull(err):
		return e.WithHint("free some space; IRONSHELL_JOURNAL=off runs without a journal")
	case errors.Is(err, snapshot.ErrTooMany):
		return e.WithHint("name a smaller folder with --workspace; IRONSHELL_JOURNAL=off runs without a journal")
	}
	return e
}

// locked does work while no other process does.
func (l *ledger) locked(ctx context.Context, work func() error) error {
	began, told := time.Now(), false
	for pause := 100 * time.Microsecond; ; pause = min(2*pause, 10*time.Millisecond) {
		if taken, err := filelock.TryLock(l.lock); taken {
			break
		} else if err != nil || ctx.Err() != nil {
			return l.explain(errors.Join(err, ctx.Err()))
		}
		if !told && time.Since(began) > patience {
			told = true
			l.Notice("journal_busy", l.workspace, "waiting for another ish, which is using the journal")
		}
		time.Sleep(pause)
	}
	defer filelock.Unlock(l.lock)
	var stored [16]byte
	_, _ = l.lock.ReadAt(stored[:], 0) // at first it is empty
	_, _ = binary.Decode(stored[:], binary.LittleEndian, &l.usage)
	before := l.usage
	err := l.tree.Open()
	if err == nil {
		err = l.resume()
	}
	if err == nil {
		err = work()
	}
	if l.usage.Now = l.used(); l.usage != before {
		_, _ = binary.Encode(stored[:], binary.LittleEndian, l.usage)
		_, _ = l.lock.WriteAt(stored[:], 0) // an estimate is not worth a failure
	}
	l.tree.Store.Added.Store(0)
	return l.explain(err)
}

func (l *ledger) used() int64 { return l.usage.Now + l.tree.Store.Added.Load() }

// scan looks at the workspace. A folder is compared with the index, which is the last scan of the whole.
func (l *ledger) scan(ctx context.Context, what snapshot.Scan) (*snapshot.Node, error) {
	if what.Path == "" && !what.Shallow && filepath.Dir(l.workspace) == l.workspace {
		return nil, diag.New(diag.BadArg, "the journal cannot cover the whole file system").WithHint("start in a project's folder")
	}
	if what.Cache == nil && !what.Shallow && l.tree.Root != nil {
		if info, err := l.tree.Root.Lstat(what.Path.String()); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err == nil && info.IsDir() {
			what.Cache = l.index().At(what.Path)
		}
	}
	l.tree.Progress = l.progress()
	node, err := l.tree.Scan(ctx, what)
	if err == nil && what.Path == "" && !what.Shallow && !what.HashOnly && node != what.Cache {
		// It is only a cache, and has a checksum. Renaming over the old one would make some file systems flush it.
		_ = os.Remove(l.path("index"))
		_ = os.WriteFile(l.path("index"), snapshot.Encode(node), 0o600)
	}
	return node, err
}

// index gives the last scan of the whole, or nil, and then every file is read again.
// It is decoded only if its checksum shows that it has been replaced.
func (l *ledger) index() *snapshot.Node {
	file, err := os.Open(l.path("index"))
	if err != nil {
		return nil
	}
	defer file.Close()
	var checksum [crc32.Size]byte
	info, err := file.Stat()
	if err == nil {
		_, err = file.ReadAt(checksum[:], info.Size()-crc32.Size)
	}
	if err != nil {
		return nil
	}
	if checksum != l.lastChecksum || l.lastIndex == nil {
		stored := make([]byte, info.Size())
		_, _ = file.ReadAt(stored, 0) // what is cut short does not decode
		l.lastIndex, _ = snapshot.Decode(stored)
		l.lastChecksum = checksum
	}
	return l.lastIndex
}

// progress tells of a snapshot that is taking long, less and less often.
func (l *ledger) progress() func(done, total int64) {
	var mu sync.Mutex
	began, due := time.Now(), patience
	return func(done, total int64) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(began) >= due && done < total {
			due *= 2
			percent := fmt.Sprintf("%d%%", done*100/total)
			l.Notice("snapshot_progress", percent, fmt.Sprintf("taking a snapshot for undo: %s of %d MB", percent, total>>20))
		}
	}
}

// shorten makes one short line of a command or a script.
func shorten(text string) string {
	const longest = 200
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*longest)]), " "))
	if len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return string(runes)
}
