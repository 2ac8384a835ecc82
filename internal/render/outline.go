package render

import (
	"github.com/ish-lang/ish/internal/value"
)

const (
	indentStep = "  "
	// maxStringBytes is how much of one String an outline shows.
	maxStringBytes = 2000
)

// An outliner writes a value as a literal, over several lines where one is too narrow.
type outliner struct {
	Screen
	lines []string
}

func (s Screen) outline(v value.Value) []string {
	o := outliner{Screen: s}
	o.add(v, "", "", "")
	return o.lines
}

// add writes v between a label and a suffix.
func (o *outliner) add(v value.Value, indent, label, suffix string) {
	text, whole := literal(v, o.Width-width(indent+label+suffix))
	switch {
	case whole:
	case v.IsString():
		start := head(v.Str(), maxStringBytes)
		text = Visible(value.Quote(start))
		if n := len(v.Str()) - len(start); n > 0 {
			text += o.paint(faint, ellipsis+" "+more(n, "byte"))
		}
	case !v.IsArray() && !v.IsRecord():
		text = Visible(v.String())
	case len(indent) < o.Width/2:
		brackets, keys, items := parts(v)
		o.lines = append(o.lines, indent+label+brackets[:1])
		o.addParts(keys, items, indent+indentStep)
		label, text = "", brackets[1:]
	}
	o.lines = append(o.lines, indent+label+text+suffix)
}

func (o *outliner) addParts(keys []string, items []value.Value, indent string) {
	for i, item := range items {
		switch {
		case len(o.lines) >= maxLines:
			noun := "field"
			if keys == nil {
				noun = "item"
			}
			o.lines = append(o.lines, indent+o.paint(faint, ellipsis+" "+more(len(items)-i, noun)))
			return
		case keys != nil:
			o.add(item, indent, cutToFit(value.Key(keys[i]), o.Width)+": ", ",")
		case i == 0 || !item.IsNumber() || !items[i-1].IsNumber() || !o.extendLine(" "+item.String()+","):
			o.add(item, indent, "", ",")
		}
	}
}

// extendLine lets numbers share a line, if there is room.
func (o *outliner) extendLine(text string) bool {
	last := &o.lines[len(o.lines)-1]
	if len(*last)+len(text) > o.Width {
		return false
	}
	*last += text
	return true
}
