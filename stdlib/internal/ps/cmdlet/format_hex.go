package cmdlet

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

var byteRowType = &ps.Type{Name: "Microsoft.PowerShell.Commands.ByteCollection"}

func formatHex() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Format-Hex", Aliases: []string{"fhx"}, Effects: effect.ReadLocal, Paths: onPaths(effect.ReadLocal),
		Summary: "Gives the bytes of files, strings or numbers in rows of sixteen.",
		Params: `Path string[] 0 required set=Path
			LiteralPath string[] required alias=PSPath,LP set=Literal
			InputObject object required pipe set=Input
			Encoding object set=Input
			Count long
			Offset long`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			d := &hexDump{c: c}
			return engine.Stage{Process: func() error {
				if !c.Has("InputObject") {
					return eachFile(c, d.file)
				}
				return ps.Each(c.Arg("InputObject"), d.item)
			}, End: d.flush}, cmp.Or(atLeast(c, 1, "Count"), atLeast(c, 0, "Offset"))
		},
	}
}

// A hexDump runs together the numbers of one type that follow one another.
type hexDump struct {
	c     *engine.Call
	label string
	data  []byte
}

func (d *hexDump) file(path string) (err error) {
	if d.data, err = d.c.Host.ReadFile(path); err != nil {
		return d.c.Report(dotnet.FileError(d.c.Context, path, err))
	}
	d.label = path
	return d.flush()
}

func (d *hexDump) item(v ps.Value) error {
	t := ps.TypeOf(v)
	if label := t.ShortName() + " (" + t.Name + ")"; label != d.label || t == ps.StringType {
		if err := d.flush(); err != nil {
			return err
		}
		d.label = label
	}
	switch n := v.(type) {
	case string:
		encoding, err := encodingOf(d.c)
		d.data = encoding.Encode(n)
		return err
	case *dotnet.FileInfo:
		return d.file(n.Path)
	case int:
		v = int32(n)
	}
	if !ps.IsNumber(v) && t != ps.IntType && t != ps.CharType && t != ps.BoolType || t == ps.DecimalType {
		return d.c.Report(ps.Fail(badArgument, "Cannot convert input of type '%s' to hexadecimal.", t.Name))
	}
	var err error
	d.data, err = binary.Append(d.data, binary.LittleEndian, v)
	return cmp.Or(err, d.c.Budget.Reserve(8))
}

func (d *hexDump) flush() error {
	offset := min(d.c.Int("Offset"), len(d.data))
	data := d.data[offset:]
	if d.data = nil; d.c.Has("Count") {
		data = data[:min(d.c.Int("Count"), len(data))]
	}
	for row := range slices.Chunk(data, 16) {
		var shown []rune
		for _, b := range row {
			switch r := rune(b); {
			case b == 0:
				shown = append(shown, ' ')
			case unicode.IsControl(r):
				shown = append(shown, unicode.ReplacementChar)
			default:
				shown = append(shown, r)
			}
		}
		if err := d.c.Write(ps.NewObject(byteRowType, "Offset64", uint64(offset), "Bytes", ps.Bytes(row), "HexOffset", fmt.Sprintf("%016X", offset),
			"Label", d.label, "HexBytes", fmt.Sprintf("% X", row), "Ascii", string(shown))); err != nil {
			return err
		}
		offset += len(row)
	}
	return nil
}
