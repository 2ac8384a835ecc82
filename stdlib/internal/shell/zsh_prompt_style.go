package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A promptStyle is how the terminal has been told to show text.
type promptStyle struct {
	bold, standout, underline string // the sequences that are in force
	colours                   [2]string
	literal                   int // how many of %{ are open
}

// setStyle carries out a sequence that is for the terminal, and reports whether the letter starts one.
func (e *prompter) setStyle(letter byte, n int) bool {
	s := &e.style
	switch letter {
	case '{':
		s.literal++
	case '}':
		s.literal = max(s.literal-1, 0)
	case 'F', 'K':
		name, given := e.braced()
		if !given {
			name = strconv.Itoa(n)
		}
		e.setColour(strings.IndexByte("FK", letter), e.ExpandPrompt(name))
	case 'f', 'k':
		e.setColour(strings.IndexByte("fk", letter), "default")
	case 'B':
		e.control("\x1b[1m", s.standout, s.underline, s.colours[0], s.colours[1])
		s.bold = "\x1b[1m"
	case 'S':
		s.standout = "\x1b[7m"
		e.control(s.standout)
	case 'U':
		s.underline = "\x1b[4m"
		e.control(s.underline)
	case 'b', 's', 'u':
		i := strings.IndexByte("bsu", letter)
		*[...]*string{&s.bold, &s.standout, &s.underline}[i] = ""
		e.control([...]string{"\x1b[0m", "\x1b[27m", "\x1b[24m"}[i], s.bold, s.standout, s.underline, s.colours[0], s.colours[1])
	case 'E':
		e.control("\x1b[K")
	default:
		return false
	}
	return true
}

// palette gives how many colours the terminal has. Its name is all that is asked: any that has some is taken for ANSI.
func (e *prompter) palette() int {
	switch e.Value("TERM") {
	case "", "dumb", "unknown":
		return 0
	case "xterm", "xterm-color", "screen", "tmux", "linux", "ansi":
		return 8
	}
	return 256
}

func (e *prompter) control(sequences ...string) {
	if e.palette() > 0 {
		e.send(strings.Join(sequences, ""))
	}
}

// ColourNames lists the colours of a terminal, by number.
func ColourNames() []string {
	return []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}
}

// setColour sets that of the text, which is layer 0, or of the background.
func (e *prompter) setColour(layer int, name string) {
	const plain = "9"
	n, err := strconv.Atoi(name)
	if err != nil {
		n = slices.IndexFunc(ColourNames(), func(colour string) bool { return name != "" && strings.HasPrefix(colour, name) })
	}
	lead, code := 3+layer, plain
	switch rgb, isRGB := parseRGB(name); {
	case isRGB:
		code = fmt.Sprintf("8;2;%d;%d;%d", rgb>>16, rgb>>8&0xff, rgb&0xff)
	case n < 0, n > 255, n >= 8 && e.palette() == 8:
	case n < 8, e.palette() == 0:
		code = strconv.Itoa(n)
	case n < 16:
		lead, code = 9+layer, strconv.Itoa(n-8)
	default:
		code = "8;5;" + strconv.Itoa(n)
	}
	sequence := "\x1b[" + strconv.Itoa(lead) + code + "m"
	if e.send(sequence); code == plain {
		sequence = ""
	}
	e.style.colours[layer] = sequence
}

func parseRGB(name string) (uint64, bool) {
	digits, ok := strings.CutPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := strconv.ParseUint(digits, 16, 24)
	return rgb, ok && len(digits) == 6 && err == nil
}
