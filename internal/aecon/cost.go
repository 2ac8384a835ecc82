package aecon

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is the cost of one token. The weights below are shares of it.
const token = 10

type class uint8

const (
	letter class = iota
	digit
	white
	mark
)

func classOf(r rune) class {
	switch {
	case 'a' <= r|0x20 && r|0x20 <= 'z', r >= utf8.RuneSelf && unicode.IsLetter(r):
		return letter
	case '0' <= r && r <= '9':
		return digit
	case r == ' ', r == '\t', r == '\n':
		return white
	}
	return mark
}

// cutRun splits off the characters of one class that start text.
func cutRun(text string) (c class, run, rest string) {
	for i, r := range text {
		if i == 0 {
			c = classOf(r)
		} else if classOf(r) != c {
			return c, text[:i], text[i:]
		}
	}
	return c, text, ""
}

// cost estimates the cl100k tokens of text without the vocabulary, which takes longer to load than ish
// takes to start. It cuts text where that tokenizer does, and prices each piece by its class and length.
func cost(text string) int {
	total := 0
	for previous := white; text != ""; {
		c, run, rest := cutRun(text)
		switch c {
		case letter:
			total += wordCost(run)
		case digit:
			total += token * ((len(run) + 2) / 3)
		case mark:
			total += marksCost(run, rest)
		case white:
			total += whiteCost(run, previous, rest)
		}
		previous, text = c, rest
	}
	return total
}

// wordCost is a token for a short word, and a share of one for each further byte.
func wordCost(word string) int {
	const short = 5
	if extra := len(word) - utf8.RuneCountInString(word); extra > 0 {
		return token + len(word) + 3*extra
	}
	return token + max(0, len(word)-short)*3/2
}

func marksCost(marks, rest string) int {
	const short = 3
	if len(marks) == 1 {
		return leadCost(marks[0], rest)
	}
	return token + max(0, len(marks)-short)*token/4
}

func whiteCost(run string, previous class, rest string) int {
	for previous == mark && run != "" && run[0] == '\n' { // they join the marks' token
		run = run[1:]
	}
	switch {
	case run == "":
		return 0
	case run[len(run)-1] == '\n':
		return token
	}
	return min(len(run)-1, 1)*token + leadCost(run[len(run)-1], rest)
}

// leadCost prices one character, which may join the token of what follows it.
func leadCost(lead byte, rest string) int {
	if rest == "" {
		return token
	}
	next, size := utf8.DecodeRuneInString(rest)
	switch c := classOf(next); {
	case lead == ' ' && (c == letter || c == mark):
		return 0
	case c != letter || size > 1 || lead == '"':
		return token
	case len(rest) == 1 || classOf(rune(rest[1])) != letter:
		return 0
	case lead == '.' || lead == '_' || lead == '-' || lead == '/':
		return token / 5
	case lead == '\t':
		return token * 7 / 10
	}
	return token
}

// beatsJSON reports whether text is cheaper than json by more than the estimate is likely to be out.
func beatsJSON(text, json string) bool {
	rival := cost(json)
	saved, ample := rival-cost(text), 5*token+rival/8
	return saved >= ample || saved >= doubt(text)
}

// doubt is how much dearer than its estimate text may be. The vocabulary knows JSON's clusters of marks better
// than ours, and a rare word may break into more tokens when a separator comes right before it.
func doubt(text string) int {
	const commonWord = 6
	total, before, spaced := 0, "", false // spaced is set inside an Array that spaces part
	for text != "" {
		c, run, rest := cutRun(text)
		switch c {
		case letter:
			rare := len(run) > commonWord || strings.ToLower(run) != run || spaced && !strings.HasPrefix(rest, " ")
			if rare && (strings.ContainsAny(before, "[{=,\t") || spaced && before == " ") {
				total += token
			} else if len(run) > commonWord/2 {
				total += token / 10
			}
		case mark:
			if strings.ContainsAny(run, "[]{}=,") {
				total += (len(run)-1)*token*2/3 + strings.Count(run, `"=`)*token
				spaced = strings.HasSuffix(run, "[") && strings.HasPrefix(rest, " ")
			}
		case digit, white:
		}
		before, text = run[len(run)-1:], rest
	}
	return total
}
