package display

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Shape is a way to lay out objects.
type Shape uint8

// The shapes. Any leaves the choice to the first object.
const (
	Any Shape = iota
	Table
	List
	Wide
	custom // the one cell of an entry is shown as it is
)

// An Alignment places a cell in its column.
type Alignment uint8

// The alignments. Natural is Right if the first row has a number there.
const (
	Natural Alignment = iota
	Left
	Center
	Right
)

// A Column is a column of a table, or a line of a list's entry.
type Column struct {
	Label  string
	Get    func(c *ps.Context, item ps.Value) (ps.Value, error)
	Width  int
	Align  Alignment
	Format string
}

// A View says how objects are shown. What it leaves out comes from the type of the first.
type View struct {
	Shape   Shape
	Select  func(item ps.Value) []Column
	Columns []Column
	GroupBy *Column
	PerLine int // of a wide view

	AutoSize, Wrap, HideHeaders bool
	Force                       bool // strings, numbers and errors show their properties too

	typeName string // that it was made for; objects of other types are shown beside it
}

type packetKind uint8

const (
	startPacket packetKind = iota
	groupPacket
	entryPacket
	groupEndPacket
	endPacket
	linePacket // text that stands outside any view
)

// A packet is what a Format cmdlet gives.
type packet struct {
	kind          packetKind
	view          *View
	labels, cells []string // those of a group are its heading
	isFirst       bool
}

const packetSpace = "Microsoft.PowerShell.Commands.Internal.Format."

var packetTypes = [...]ps.Type{
	{Name: packetSpace + "FormatStartData"}, {Name: packetSpace + "GroupStartData"}, {Name: packetSpace + "FormatEntryData"},
	{Name: packetSpace + "GroupEndData"}, {Name: packetSpace + "FormatEndData"}, {Name: packetSpace + "FormatEntryData"},
}

func (k *packet) Type() *ps.Type { return &packetTypes[k.kind] }

// A Formatter turns values into packets for a [Printer].
type Formatter struct {
	c     *ps.Context
	asked View
	write func(ps.Value) error

	view    *View // nil until there is an object
	grouped bool  // a group is open
	key     string
}

// NewFormatter makes a formatter that gives its packets to write.
func NewFormatter(c *ps.Context, view View, write func(ps.Value) error) *Formatter {
	return &Formatter{c: c, asked: view, write: write}
}

// eachShown visits the items of a collection, or the entries of a dictionary, or else v.
func eachShown(c *ps.Context, v ps.Value, visit func(ps.Value) error) (err error) {
	if _, isTable := v.(*ps.Table); isTable {
		if v, err = ps.Call(c, v, "GetEnumerator"); err != nil {
			return err
		}
	}
	return ps.Each(v, visit)
}

// Add takes one item of a pipeline.
func (f *Formatter) Add(v ps.Value) error { return eachShown(f.c, v, f.add) }

func (f *Formatter) add(v ps.Value) error {
	if _, isPacket := v.(*packet); isPacket {
		return f.write(v)
	}
	if ps.IsNull(v) {
		return nil
	}
	if !f.asked.Force {
		if text, isPlain, err := plainText(f.c, v); isPlain || err != nil {
			return cmp.Or(err, f.write(&packet{kind: linePacket, cells: []string{text}}))
		}
	}
	if f.view == nil {
		f.view = chooseView(f.c, f.asked, v)
		if err := f.write(&packet{kind: startPacket, view: f.view}); err != nil {
			return err
		}
	}
	view := f.view
	if view.typeName != "" && !f.asked.Force && !isOf(v, view.typeName) {
		view = &View{Shape: List}
	} else if err := f.enterGroup(v); err != nil {
		return err
	}
	entry, err := f.entry(view, v)
	if err != nil {
		return err
	}
	return f.write(entry)
}

func (f *Formatter) entry(view *View, v ps.Value) (*packet, error) {
	k, columns := &packet{kind: entryPacket, view: view}, view.Columns
	switch {
	case view.Select != nil && view.Shape == List:
		columns = view.Select(v)
	case columns == nil && view.Shape == List:
		columns = columnsFor(defaultProperties(f.c, v))
	case view.typeName == "FileSystemInfo" && view.Shape == List && isOf(v, "DirectoryInfo"):
		columns = slices.DeleteFunc(slices.Clone(columns), func(column Column) bool { return column.Label == "Length" })
	}
	for _, column := range columns {
		text, err := column.text(f.c, v, view.Shape == Table && view.typeName == "")
		if err != nil {
			return nil, err
		}
		if k.cells = append(k.cells, text); view.Shape == List {
			k.labels = append(k.labels, column.Label)
		}
		if err := f.c.Budget.Reserve(len(text) + 32); err != nil {
			return nil, err
		}
	}
	return k, f.c.Budget.Step(len(columns))
}

func (f *Formatter) enterGroup(v ps.Value) (err error) {
	start := &packet{kind: groupPacket, view: f.view, isFirst: !f.grouped}
	key := ""
	if by := f.view.GroupBy; by != nil {
		if key, err = by.text(f.c, v, false); err != nil {
			return err
		}
		start.cells = []string{strings.Repeat(" ", cmp.Or(by.Width, 3)) + by.Label + ": " + key, ""}
	}
	if f.grouped && strings.EqualFold(key, f.key) {
		return nil
	}
	if err := f.leaveGroup(); err != nil {
		return err
	}
	f.grouped, f.key = true, key
	return f.write(start)
}

func (f *Formatter) leaveGroup() error {
	if !f.grouped {
		return nil
	}
	f.grouped = false
	return f.write(&packet{kind: groupEndPacket, view: f.view})
}

// End follows the last item.
func (f *Formatter) End() error {
	if f.view == nil {
		return nil
	}
	err := f.leaveGroup()
	view := f.view
	if f.view = nil; err != nil {
		return err
	}
	return f.write(&packet{kind: endPacket, view: view})
}

// mostColumns is how many properties a table shows unless it is told which.
const mostColumns = 10

func chooseView(c *ps.Context, view View, first ps.Value) *View {
	if known, ok := viewFor(first, view.Shape); ok && view.Select == nil {
		view.Shape, view.Columns, view.typeName = known.Shape, known.Columns, known.typeName
		view.GroupBy, view.Wrap = cmp.Or(view.GroupBy, known.GroupBy), view.Wrap || known.Wrap
		return &view
	}
	names := defaultProperties(c, first)
	if view.Shape == Any {
		if view.Shape = Table; len(names) > 4 {
			view.Shape = List
		}
	}
	switch {
	case view.Shape == List:
		return &view
	case view.Select != nil:
		view.Columns = view.Select(first)
	case view.Shape == Wide:
		view.Columns = columnsFor([]string{cmp.Or(displayName(names), append(names, "")[0])})
	default:
		view.Columns = columnsFor(names[:min(len(names), mostColumns)])
	}
	if view.Shape == Wide {
		view.Columns = append(view.Columns, Column{Get: property("")})[:1]
		view.Columns[0].Label = ""
	}
	for i, column := range view.Columns {
		if column.Align == Natural && view.Shape == Table {
			if v, _ := column.Get(c, first); isScalar(v) && ps.TypeOf(v) != ps.StringType { // the row itself reports a failure
				view.Columns[i].Align = Right
			}
		}
	}
	return &view
}

func columnsFor(names []string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i] = Column{Label: name, Get: property(name)}
	}
	return columns
}

func property(name string) func(*ps.Context, ps.Value) (ps.Value, error) {
	return func(c *ps.Context, item ps.Value) (ps.Value, error) {
		v, _, err := ps.Lookup(c, item, name)
		return v, err
	}
}
