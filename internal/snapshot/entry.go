// Package snapshot notes what is in a folder, keeps the content, and puts it back.
//
// Every path is relative to the folder, has / between its names, and is "" for the folder itself.
// No symbolic link is ever followed, and all access is through descriptors, so a program that
// rearranges the folder meanwhile cannot lead a scan or a restore outside it.
package snapshot

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// A Kind is what stands at a path.
type Kind string

// The kinds. A Special is a FIFO, a socket or a device.
const (
	Absent  Kind = ""
	File    Kind = "file"
	Folder  Kind = "folder"
	Link    Kind = "link"
	Special Kind = "special"
)

// An Entry is what stands at one path.
type Entry struct {
	Kind     Kind        `json:"kind"`
	Mode     fs.FileMode `json:"mode,omitzero"`
	Size     int64       `json:"size,omitzero"`
	Hash     Hash        `json:"hash,omitzero"` // zero if the content was not read
	Target   Name        `json:"target,omitzero"`
	Modified int64       `json:"modified,omitzero"` // in Unix nanoseconds
	User     uint32      `json:"user,omitzero"`
	Group    uint32      `json:"group,omitzero"`
	Inode    uint64      `json:"inode,omitzero"` // of a file that has several names
}

// Same reports whether two entries have the same kind, mode and content.
func (e Entry) Same(other Entry) bool { return e.Mode == other.Mode && e.SameContent(other) }

// SameContent is [Entry.Same], whatever the modes. Content that was not read is judged by its size and time.
func (e Entry) SameContent(other Entry) bool {
	if e.Kind != other.Kind || e.Size != other.Size || e.Target != other.Target {
		return false
	}
	if e.Kind == File && (e.Hash.IsZero() || other.Hash.IsZero()) {
		return e.Modified == other.Modified
	}
	return e.Hash == other.Hash
}

// IsKept reports whether the entry can be made again.
func (e Entry) IsKept() bool { return e.Kind != Special && (e.Kind != File || !e.Hash.IsZero()) }

// A Hash is the SHA-256 of some content.
type Hash [sha256.Size]byte

// IsZero reports whether it stands for nothing.
func (h Hash) IsZero() bool { return h == Hash{} }

// MarshalText gives it in hex.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads what MarshalText gives.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) != 2*len(h) {
		return errors.New("a hash has the wrong length")
	}
	_, err := hex.Decode(h[:], text)
	return err
}

// A Name is a path that survives JSON even if it is not UTF-8.
type Name string

// MarshalText gives it with the escapes of a Go string.
func (n Name) MarshalText() ([]byte, error) {
	quoted := strconv.AppendQuote(nil, string(n))
	return quoted[1 : len(quoted)-1], nil
}

// UnmarshalText reads what MarshalText gives.
func (n *Name) UnmarshalText(text []byte) error {
	name, err := strconv.Unquote(`"` + string(text) + `"`)
	*n = Name(name)
	return err
}

// Split gives the folder that a path is in, and its last name.
func (n Name) Split() (folder Name, base string) {
	i := strings.LastIndexByte(string(n), '/')
	return n[:max(i, 0)], string(n[i+1:])
}

// Child gives the path of a name in a folder.
func (n Name) Child(base string) Name {
	if n == "" {
		return Name(base)
	}
	return n + "/" + Name(base)
}

func (n Name) String() string { return cmp.Or(string(n), ".") }

// A Node is an entry with all that is below it. It never changes, so trees share what they have in common.
// A nil Node is absent.
type Node struct {
	Entry
	name     string
	stamp    stamp
	children []*Node // sorted by name
	closed   bool    // a folder that could not be listed
}

// A stamp changes whenever a file does. It is zero where that cannot be relied on.
type stamp struct {
	changed int64
	inode   uint64
}

// Get gives the entry, which for nil is absent.
func (n *Node) Get() Entry {
	if n == nil {
		return Entry{}
	}
	return n.Entry
}

func (n *Node) child(name string) *Node {
	if n == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(n.children, name, func(child *Node, name string) int { return strings.Compare(child.name, name) })
	if !found {
		return nil
	}
	return n.children[i]
}

// At gives the node at a path below this one.
func (n *Node) At(path Name) *Node {
	for name := range strings.SplitSeq(string(path), "/") {
		if name != "" {
			n = n.child(name)
		}
	}
	return n
}

// Walk visits a node, which is at path, and all below it.
func (n *Node) Walk(path Name, visit func(Name, Entry)) {
	if n == nil {
		return
	}
	visit(path, n.Entry)
	for _, child := range n.children {
		child.Walk(path.Child(child.name), visit)
	}
}

// A Change is what became of one path.
type Change struct {
	Path   Name  `json:"path"`
	Before Entry `json:"before,omitzero"`
	After  Entry `json:"after,omitzero"`
}

// Reversed gives the change that undoes c.
func (c Change) Reversed() Change { return Change{c.Path, c.After, c.Before} }

// Sort puts changes in the order of their paths, and so each folder before what it holds.
func Sort(changes []Change) {
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
}

// Compare reports each difference between two scans of a path, and each folder in which some may have gone unseen.
func Compare(path Name, before, after *Node, differs func(Change), unseen func(Name)) {
	if before == after {
		return
	}
	if !before.Get().Same(after.Get()) {
		differs(Change{path, before.Get(), after.Get()})
	}
	wasClosed, isClosed := before != nil && before.closed, after != nil && after.closed
	if wasClosed != isClosed || isClosed && before.Modified != after.Modified {
		unseen(path)
	}
	if before != nil {
		for _, child := range before.children {
			if now := after.child(child.name); now != child {
				Compare(path.Child(child.name), child, now, differs, unseen)
			}
		}
	}
	if after != nil && !wasClosed {
		for _, child := range after.children {
			if before.child(child.name) == nil {
				Compare(path.Child(child.name), nil, child, differs, unseen)
			}
		}
	}
}
