package snapshot

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add((&Node{Entry: Entry{Kind: Folder, Mode: 0o755}, children: []*Node{
		{name: "file", Entry: Entry{Kind: File, Size: 3, Hash: Hash{1}, Modified: -1}, stamp: stamp{1, 2}},
		{name: "link", Entry: Entry{Kind: Link, Target: "\xff"}},
		{name: "shut", Entry: Entry{Kind: Folder}, closed: true},
	}}).append(nil))
	// Each of these folders claims to hold more than the next.
	f.Add(bytes.Repeat([]byte{2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0x7f}, 20_000))
	f.Fuzz(func(t *testing.T, body []byte) {
		node, err := Decode(binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body)))
		if err != nil {
			return
		}
		encoded := Encode(node)
		again, err := Decode(encoded)
		if must(t, err); !bytes.Equal(Encode(again), encoded) {
			t.Error("the tree changed when it was stored again")
		}
		if _, err := Decode(encoded[:len(encoded)-1]); err == nil {
			t.Error("a tree that was cut short was accepted")
		}
	})
}

func TestASaveDuringARestoreIsLeftAlone(t *testing.T) {
	tree := &Tree{Dir: t.TempDir(), Store: &Store{Dir: t.TempDir()}, MaxFile: 100, Room: func(wanted, _ int64) (int64, error) { return wanted, nil }}
	must(t, tree.Open())
	defer tree.Close()
	scan := func() *Node {
		node, err := tree.Scan(t.Context(), Scan{})
		must(t, err)
		return node
	}
	must(t, tree.Root.WriteFile("edited", []byte("old"), 0o600))
	must(t, tree.Root.WriteFile("removed", []byte("old"), 0o600))
	before := scan()
	must(t, tree.Root.WriteFile("edited", []byte("newer"), 0o600))
	must(t, tree.Root.Remove("removed"))
	after := scan()

	r := tree.restorer(false)
	defer r.leave()
	for _, path := range []Name{"edited", "removed"} {
		c := Change{path, after.At(path).Get(), before.At(path).Get()}
		must(t, r.clear(c))
		must(t, tree.Root.WriteFile(string(path), []byte("a person's"), 0o600))
		must(t, r.write(c))
		if got, _ := os.ReadFile(filepath.Join(tree.Dir, string(path))); string(got) != "a person's" || !r.left[path] {
			t.Errorf("%s holds %q; left alone: %t", path, got, r.left[path])
		}
	}
}

func TestOpeningOrClosingAFolderHidesChanges(t *testing.T) {
	shut, open := &Node{Entry: Entry{Kind: Folder}, closed: true}, &Node{Entry: Entry{Kind: Folder, Mode: 0o700}}
	var unseen []Name
	for name, pair := range map[Name][2]*Node{"opened": {shut, open}, "closed": {open, shut}, "still": {shut, new(*shut)}} {
		Compare(name, pair[0], pair[1], func(Change) {}, func(path Name) { unseen = append(unseen, path) })
	}
	if slices.Sort(unseen); !slices.Equal(unseen, []Name{"closed", "opened"}) {
		t.Errorf("unseen: %v", unseen)
	}
}
