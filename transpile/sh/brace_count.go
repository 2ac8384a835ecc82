package sh

import (
	"math"
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// mostBraceWords bounds the words that a script's braces give in all, since each is compiled.
const mostBraceWords = 1 << 17

// countWords gives how many words the braces of w expand to, without making them.
func countWords(w *syntax.Word) float64 {
	words := 1.0
	for _, part := range w.Parts {
		braces, ok := part.(*syntax.BraceExp)
		switch {
		case !ok:
		case braces.Sequence:
			words *= countSequence(braces.Elems)
		default:
			choices := 0.0
			for _, choice := range braces.Elems {
				choices += countWords(choice)
			}
			words *= choices
		}
	}
	return words
}

func countSequence(ends []*syntax.Word) float64 {
	numbers := [...]float64{0, 0, 1}
	for i, end := range ends {
		if n, err := strconv.ParseInt(end.Lit(), 10, 64); err == nil {
			numbers[i] = float64(n)
		} else if letter := end.Lit(); letter != "" {
			numbers[i] = float64(letter[0])
		}
	}
	return math.Floor(math.Abs(numbers[1]-numbers[0])/max(math.Abs(numbers[2]), 1)) + 1
}
