package process

import (
	"io"

	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/scalar"
)

// checkInput finds what writeInput would refuse, as far as that can be told before anything runs.
func checkInput(input value.Value) error {
	switch {
	case input.IsArray():
		return input.Each(checkLine)
	case input.HasText(), input.HasItems(), scalar.Is(input):
		return nil
	}
	return scalar.Refuse(input, "a program's input")
}

func checkLine(item value.Value) error {
	if scalar.Is(item) {
		return nil
	}
	return scalar.Refuse(item, "each line of a program's input").
		WithHint("make text of the items first, as with map(to_json), to_json or to_csv")
}

// writeInput writes text as it is, and a line for a scalar or for each item of an Array or a Stream.
func writeInput(w io.Writer, input value.Value) error {
	const pieceSize = inletSize / 2
	var buffer []byte
	// A long String goes in pieces, so that it is never copied whole.
	write := func(text, end string) error {
		for ; len(text) > pieceSize; text = text[pieceSize:] {
			buffer = append(buffer[:0], text[:pieceSize]...)
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
		buffer = append(append(buffer[:0], text...), end...)
		_, err := w.Write(buffer)
		return err
	}
	writeLine := func(item value.Value) error {
		text, err := scalar.Text(item, "")
		if err != nil {
			return checkLine(item)
		}
		return write(text, "\n")
	}
	switch {
	case input.IsString():
		return write(input.Str(), "")
	case input.HasText():
		return input.WriteText(w)
	case input.HasItems():
		return input.Each(writeLine)
	}
	return writeLine(input)
}
