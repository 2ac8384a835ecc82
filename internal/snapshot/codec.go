package snapshot

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"slices"
)

var kinds = [...]Kind{Absent, File, Folder, Link, Special}

const (
	closedFlag   = 1 << 3
	smallestNode = 12 // bytes
	usualNode    = 96
)

// Encode gives a tree as bytes. docs/undo.md has the format.
func Encode(n *Node) []byte {
	if n == nil {
		return nil
	}
	b := n.append(make([]byte, 0, n.count()*usualNode))
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

func (n *Node) count() int {
	total := 1
	for _, child := range n.children {
		total += child.count()
	}
	return total
}

func (n *Node) append(b []byte) []byte {
	kind := uint64(slices.Index(kinds[:], n.Kind))
	if n.closed {
		kind |= closedFlag
	}
	for _, number := range [...]uint64{
		kind, uint64(n.Mode), uint64(n.Size), uint64(n.Modified), uint64(n.User), uint64(n.Group), n.Inode,
		uint64(n.stamp.changed), n.stamp.inode, uint64(len(n.name)), uint64(len(n.Target)), uint64(len(n.children)),
	} {
		b = binary.AppendUvarint(b, number)
	}
	if b = append(append(b, n.name...), n.Target...); n.Kind == File {
		b = append(b, n.Hash[:]...)
	}
	for _, child := range n.children {
		b = child.append(b)
	}
	return b
}

var errDamaged = errors.New("a stored tree is damaged")

// Decode reads what [Encode] gave.
func Decode(b []byte) (*Node, error) {
	if len(b) == 0 {
		return nil, nil
	}
	end := len(b) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(b[:end]) != binary.LittleEndian.Uint32(b[end:]) {
		return nil, errDamaged
	}
	d, root := decoder{rest: b[:end], spare: uint64(end) / smallestNode}, new(Node)
	if d.node(root); d.failed || len(d.rest) > 0 {
		return nil, errDamaged
	}
	return root, nil
}

type decoder struct {
	rest   []byte
	spare  uint64 // how many more nodes there is room for
	failed bool
}

func (d *decoder) number() uint64 {
	number, size := binary.Uvarint(d.rest)
	d.rest, d.failed = d.rest[max(size, 0):], d.failed || size <= 0
	return number
}

func (d *decoder) take(size uint64) (taken []byte) {
	if d.failed = d.failed || size > uint64(len(d.rest)); !d.failed {
		taken, d.rest = d.rest[:size], d.rest[size:]
	}
	return taken
}

func (d *decoder) node(n *Node) {
	kind := d.number()
	n.closed, kind = kind&closedFlag != 0, kind&^closedFlag
	if d.failed = d.failed || kind == 0 || kind >= uint64(len(kinds)); d.failed {
		return
	}
	n.Kind = kinds[kind]
	n.Mode, n.Size, n.Modified = fs.FileMode(d.number()), int64(d.number()), int64(d.number())
	n.User, n.Group, n.Inode = uint32(d.number()), uint32(d.number()), d.number()
	n.stamp = stamp{int64(d.number()), d.number()}
	name, target, count := d.number(), d.number(), d.number()
	if n.name, n.Target = string(d.take(name)), Name(d.take(target)); n.Kind == File {
		copy(n.Hash[:], d.take(uint64(len(n.Hash))))
	}
	if d.failed = d.failed || count > d.spare; d.failed || count == 0 {
		return
	}
	d.spare -= count
	nodes := make([]Node, count)
	n.children = make([]*Node, count)
	for i := range nodes {
		n.children[i] = &nodes[i]
		d.node(&nodes[i])
	}
}
