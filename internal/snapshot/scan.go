package snapshot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// MaxEntries bounds one scan.
const MaxEntries = 1_000_000

// ErrTooMany is the failure of a scan that passes [MaxEntries].
var ErrTooMany = fmt.Errorf("it holds more than %d files", MaxEntries)

// A Tree is a folder on the disk, with the store for its contents.
type Tree struct {
	Dir     string
	Root    *os.Root // nil while there is no such folder
	Store   *Store
	Skip    []Name // what counts as absent
	MaxFile int64  // larger files are not read
	// Room says how much of what a scan wants to store it may, given the size of what it holds already.
	// The smallest files go first.
	Room     func(wanted, held int64) (int64, error)
	Progress func(done, total int64) // in bytes, while files are read; it may be nil
}

// Open finds the folder anew, since it may have been removed or replaced.
func (t *Tree) Open() error {
	t.Close()
	info, err := os.Lstat(t.Dir)
	if isGone(err) || err == nil && !info.IsDir() {
		return nil
	}
	if t.Root, err = os.OpenRoot(t.Dir); err != nil {
		return err
	}
	if opened, err := t.Root.Stat("."); err != nil || !os.SameFile(info, opened) {
		t.Close()
		return cmp.Or(err, errReplaced)
	}
	return nil
}

// Close lets go of the folder.
func (t *Tree) Close() {
	if t.Root != nil {
		_ = t.Root.Close() // nothing is written through the descriptor itself
		t.Root = nil
	}
}

// A Scan says what to look at.
type Scan struct {
	Path     Name
	Shallow  bool  // leave out what a folder holds
	HashOnly bool  // store nothing
	Cache    *Node // an earlier scan of the path. A file that has not changed since is not read
}

type scanner struct {
	*Tree
	Scan
	ctx   context.Context
	fail  context.CancelCauseFunc
	began time.Time
	slots chan struct{}

	seen, held atomic.Int64
	mu         sync.Mutex
	unread     []unread
}

// An unread file has a new node that is still without its hash.
type unread struct {
	path         Name
	node, cached *Node
	inode        uint64
}

// Scan gives what is at a path now, which is the cache itself if nothing has changed.
func (t *Tree) Scan(ctx context.Context, what Scan) (*Node, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	s := &scanner{Tree: t, Scan: what, ctx: ctx, fail: fail, began: time.Now(), slots: make(chan struct{}, 2*runtime.GOMAXPROCS(0))}
	folder, base := what.Path.Split()
	parent, err := t.openFolder(folder)
	if parent == nil {
		return nil, err
	}
	defer parent.Close()
	node := s.visit(parent, folder, base, what.Cache)
	if ctx.Err() == nil {
		s.readAll()
	}
	return node, context.Cause(ctx)
}

// CanReach reports whether the folders above a path let us in.
func (t *Tree) CanReach(path Name) bool {
	at, name := path.Split()
	folder, err := t.openFolder(at)
	if folder != nil {
		defer folder.Close()
		_, _, err = describe(folder, name)
	}
	return !errors.Is(err, fs.ErrPermission)
}

// openFolder gives nil if anything on the way is not a folder.
func (t *Tree) openFolder(path Name) (*os.Root, error) {
	if t.Root == nil {
		return nil, nil
	}
	folder, err := t.Root.OpenRoot(".")
	for name := range strings.SplitSeq(string(path), "/") {
		if err != nil || name == "" {
			break
		}
		parent := folder
		info, statErr := parent.Lstat(name)
		if folder, err = nil, statErr; err == nil && info.IsDir() {
			folder, err = parent.OpenRoot(name)
		}
		if _ = parent.Close(); folder == nil {
			break
		}
	}
	if isGone(err) {
		return nil, nil
	}
	return folder, err
}

func isGone(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

// describe gives an entry without its hash.
func describe(parent *os.Root, name string) (e Entry, now stamp, err error) {
	info, err := parent.Lstat(cmp.Or(name, "."))
	if err != nil {
		return e, now, err
	}
	e = Entry{Kind: Special, Mode: info.Mode() & vfs.ModeBits, Modified: info.ModTime().UnixNano()}
	now, isShared := identify(info, &e)
	switch mode := info.Mode(); {
	case mode.IsRegular():
		if e.Kind, e.Size = File, info.Size(); isShared {
			e.Inode = now.inode
		}
	case mode.IsDir():
		e.Kind = Folder
	case mode&fs.ModeSymlink != 0:
		target, err := parent.Readlink(name)
		e.Kind, e.Mode, e.Target = Link, 0, Name(target)
		return e, now, err
	}
	return e, now, nil
}

// settled gives a stamp that is safe to keep. A file that changed within the clock's last tick could change again unnoticed.
func (s *scanner) settled(now stamp) stamp {
	tick := 20 * time.Millisecond
	if now.changed%int64(time.Second) == 0 { // the file system counts whole seconds, or twos
		tick += 2 * time.Second
	}
	if now.changed > s.began.Add(-tick).UnixNano() {
		return stamp{}
	}
	return now
}

func (s *scanner) visit(parent *os.Root, folder Name, name string, cached *Node) *Node {
	e, now, err := describe(parent, name)
	switch {
	case isGone(err), errors.Is(err, syscall.EINVAL): // or it has just stopped being a link
		return nil
	case errors.Is(err, fs.ErrPermission) && folder.Child(name) != s.Path: // as where another user has mounted something
		return cached
	case err != nil:
		s.fail(err)
		return nil
	case e.Kind == Folder && !s.Shallow:
		return s.visitFolder(parent, folder.Child(name), Node{Entry: e, name: name, stamp: now}, cached)
	}
	if isCurrent(cached, e, now) && (e.Kind != File || cached.IsKept() || e.Size > s.MaxFile) {
		if cached.IsKept() {
			s.held.Add(DiskSize(e.Size))
		}
		return cached
	}
	node := &Node{Entry: e, name: name, stamp: s.settled(now)}
	if e.Kind == File && e.Size <= s.MaxFile {
		s.mu.Lock()
		s.unread = append(s.unread, unread{folder.Child(name), node, cached, now.inode})
		s.mu.Unlock()
	}
	return node
}

func isCurrent(cached *Node, e Entry, now stamp) bool {
	return cached != nil && cached.stamp == now && cached.Modified == e.Modified && cached.Size == e.Size && cached.Mode == e.Mode
}

func (s *scanner) visitFolder(parent *os.Root, path Name, node Node, cached *Node) *Node {
	if s.ctx.Err() != nil || slices.Contains(s.Skip, path) {
		return nil
	}
	var known []*Node
	if cached != nil {
		known = cached.children
	}
	current := isCurrent(cached, node.Entry, node.stamp) && !cached.closed
	node.stamp = s.settled(node.stamp)
	folder, err := parent.OpenRoot(cmp.Or(node.name, "."))
	var names []string
	if err == nil {
		defer folder.Close()
		if !current {
			names, err = list(folder)
		}
	}
	switch {
	case errors.Is(err, fs.ErrPermission):
		node.closed, node.children = true, known
		return new(node)
	case err != nil:
		if again, _, _ := describe(parent, node.name); again.Kind == Folder && !isGone(err) {
			s.fail(err)
		}
		return nil
	}
	children := make([]*Node, len(names))
	if current {
		children = make([]*Node, len(known))
	}
	if s.seen.Add(int64(len(children))) > MaxEntries {
		s.fail(ErrTooMany)
		return nil
	}
	s.spread(len(children), func(i int) {
		if current {
			children[i] = s.visit(folder, path, known[i].name, known[i])
		} else {
			children[i] = s.visit(folder, path, names[i], cached.child(names[i]))
		}
	})
	if current && slices.Equal(children, known) {
		return cached
	}
	node.children = slices.DeleteFunc(children, func(child *Node) bool { return child == nil })
	return new(node)
}

func list(folder *os.Root) ([]string, error) {
	f, err := folder.Open(".")
	if err != nil {
		return nil, err
	}
	defer f.Close()
	names, err := f.Readdirnames(-1)
	slices.Sort(names)
	return names, err
}

// spread calls work for each number below count, on other cores too while there are any to spare.
func (s *scanner) spread(count int, work func(i int)) {
	var others sync.WaitGroup
	var next atomic.Int64
	var take func()
	take = func() {
		for i := int(next.Add(1)) - 1; i < count && s.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if i+1 < count && len(s.slots) < cap(s.slots) {
				select {
				case s.slots <- struct{}{}:
					others.Go(func() { take(); <-s.slots })
				default:
				}
			}
			work(i)
		}
	}
	take()
	others.Wait()
}

// readAll gives the new files their hashes, as far as there is room.
func (s *scanner) readAll() {
	var total int64
	for _, file := range s.unread {
		total += DiskSize(file.node.Size)
	}
	if !s.HashOnly && total > 0 {
		room, err := s.Room(total, s.held.Load())
		if err != nil {
			s.fail(err)
			return
		}
		slices.SortFunc(s.unread, func(a, b unread) int {
			return cmp.Or(cmp.Compare(a.node.Size, b.node.Size), cmp.Compare(a.path, b.path))
		})
		for ; total > max(room, 0); s.unread = s.unread[:len(s.unread)-1] {
			total -= DiskSize(s.unread[len(s.unread)-1].node.Size)
		}
	}
	var done atomic.Int64
	s.spread(len(s.unread), func(i int) {
		file := s.unread[i]
		size := DiskSize(file.node.Size)
		if err := s.read(file); err != nil {
			s.fail(err)
		}
		if s.Progress != nil {
			s.Progress(done.Add(size), total)
		}
	})
}

func (s *scanner) read(file unread) error {
	node := file.node
	f, err := openFile(s.Root, string(file.path), file.inode)
	for tries := 0; errors.Is(err, errReplaced) && tries < 3; tries++ { // as when an editor saves it
		var e Entry
		var now stamp
		if e, now, err = describe(s.Root, string(file.path)); err == nil {
			node.Entry, node.stamp = e, stamp{}
			if e.Kind != File || e.Size > s.MaxFile {
				return nil
			}
			f, err = openFile(s.Root, string(file.path), now.inode)
		}
	}
	switch {
	case errors.Is(err, fs.ErrPermission) && file.cached.Get().SameContent(node.Entry): // only its mode has changed
		node.Hash = file.cached.Hash
		return nil
	case errors.Is(err, syscall.EMFILE), errors.Is(err, syscall.ENFILE), errors.Is(err, syscall.EIO):
		return err
	case err != nil: // it is closed to us or has gone, and so stays without content
		return nil
	}
	defer f.Close()
	if s.HashOnly {
		node.Hash, node.Size, err = hashOf(f)
		return err
	}
	return s.Store.put(f, &node.Entry)
}

var errReplaced = errors.New("it was replaced while it was being read")

// openFile opens the plain file with that inode, or nothing.
func openFile(root *os.Root, path string, inode uint64) (*os.File, error) {
	f, err := root.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		if now, _ := identify(info, &Entry{}); now.inode == inode {
			return f, nil
		}
	}
	_ = f.Close() // nothing was read
	return nil, errReplaced
}
