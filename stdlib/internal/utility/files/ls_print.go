package files

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/filemode"
)

// A cell is a file as it is shown.
type cell struct {
	text  string
	width int
}

// print shows some items. The widths of their columns are those that all would need.
func (l *lister) print(items, all []item) {
	var widths []int
	for _, it := range all {
		for i, fact := range l.facts(it) {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], len(fact.text))
		}
	}
	cells := make([]cell, len(items))
	for i, it := range items {
		var before string
		for j, fact := range l.facts(it) {
			before += fmt.Sprintf("%*s ", choose(l.format == 'm', 0, widths[j]*fact.side), fact.text)
		}
		name, after := l.quoted(l.Call, it.name), l.after(it)
		if cells[i].text = before + l.colored(it, name) + after; l.format != '1' && l.format != 'l' {
			cells[i].width = runewidth.StringWidth(before + name + after)
		}
	}
	switch {
	case l.format == '1' || l.format == 'l':
		for _, c := range cells {
			l.Printf("%s%s", c.text, lineEnd(l.Call))
		}
	case len(cells) == 0:
	case l.format == 'm' || l.width == 0:
		l.printFlowing(cells, choose(l.format == 'm', ",", " "))
	default:
		l.printColumns(cells)
	}
}

// A fact stands before a name.
type fact struct {
	text string
	side int
}

// The sides of its column that a fact may keep to, as the sign of a width.
const left, unpadded, right = -1, 0, 1

func (l *lister) facts(it item) (facts []fact) {
	if it.info == nil {
		return nil
	}
	inode := host.InodeOf(it.info)
	if l.Has("i") {
		facts = append(facts, fact{strconv.FormatInt(inode.Number, 10), right})
	}
	if l.Has("s") {
		facts = append(facts, fact{l.blockUnit.format(allocated(it.info)), right})
	}
	if l.format != 'l' {
		return facts
	}
	facts = append(facts, fact{filemode.Letters(it.info.Mode()), left}, fact{strconv.FormatInt(inode.Links, 10), right})
	for _, isGroup := range [...]bool{false, true} {
		switch {
		case choose(isGroup, l.Has("G", "o"), l.Has("g")):
		case l.Has("n"):
			facts = append(facts, fact{strconv.Itoa(ownerID(it.info, isGroup)), right})
		default:
			facts = append(facts, fact{l.accounts.owner(l.Call, it.info, isGroup), left})
		}
	}
	size := l.sizeUnit.format(it.info.Size())
	if it.kind&fs.ModeDevice != 0 {
		major, minor := deviceParts(inode.Represents)
		size = fmt.Sprint(major, ", ", minor)
	}
	return append(facts, fact{size, right}, fact{l.time(fileTime(it.info, l.clock)), unpadded})
}

// after gives what follows a name.
func (l *lister) after(it item) string {
	if l.format != 'l' || it.kind != fs.ModeSymlink {
		return l.indicator(it)
	}
	target, _ := l.Host.Readlink(it.path) // one that has just gone leads nowhere
	text := " -> " + l.quoted(l.Call, target)
	if info, err := l.Host.Stat(it.path); err == nil && l.indicators != "slash" {
		text += l.indicator(item{kind: info.Mode().Type(), info: info})
	}
	return text
}

func (l *lister) indicator(it item) string {
	switch {
	case l.indicators == "classify":
		return indicator(it.info.Mode())
	case l.indicators == "file-type", l.indicators == "slash" && it.kind.IsDir():
		return indicator(it.kind)
	}
	return ""
}

func (l *lister) colored(it item, name string) string {
	if !l.colors {
		return name
	}
	color := map[string]string{"/": "01;34", "@": "01;36", "|": "33", "=": "01;35", "*": "01;32"}[indicator(it.info.Mode())]
	if color == "" {
		return name
	}
	reset := choose(l.hasColored, "", "\x1b[0m")
	l.hasColored = true
	return reset + "\x1b[" + color + "m" + name + "\x1b[0m"
}

func (l *lister) printFlowing(cells []cell, separator string) {
	column := 0
	for i, c := range cells {
		switch {
		case i == 0:
		case l.width == 0 || column+c.width+2 < l.width:
			l.Printf("%s ", separator)
			column += 2
		default:
			l.Printf("%s\n", separator)
			column = 0
		}
		l.Printf("%s", c.text)
		column += c.width
	}
	l.Printf("\n")
}

// printColumns uses as many as fit.
func (l *lister) printColumns(cells []cell) {
	const gap, narrowest, tab = 2, 3, 8
	var (
		widths []int
		rows   int
	)
	for columns := min(len(cells), (l.width+narrowest-1)/narrowest); columns > 0 && l.Budget.Step(len(cells)/64) == nil; columns-- {
		widths, rows = make([]int, columns), (len(cells)+columns-1)/columns
		for i, c := range cells {
			column := choose(l.format == 'x', i%columns, i/rows)
			widths[column] = max(widths[column], c.width+choose(column == columns-1, 0, gap))
		}
		total := 0
		for _, width := range widths {
			total += max(width, narrowest)
		}
		if total < l.width {
			break
		}
	}
	for row := range rows {
		at, next := 0, 0
		for column, width := range widths {
			i := choose(l.format == 'x', row*len(widths)+column, column*rows+row)
			if i >= len(cells) {
				break
			}
			for ; !l.colors && next/tab > (at+1)/tab; at += tab - at%tab {
				l.Printf("\t")
			}
			l.Printf("%s%s", strings.Repeat(" ", next-at), cells[i].text)
			at, next = next+cells[i].width, next+max(width, narrowest)
		}
		l.Printf("\n")
	}
}
