package diag

import (
	"slices"
	"strings"
)

const (
	maxSuggestions = 3
	twoSlipsFrom   = 8  // in a shorter name, two wrong letters make another word: reject, select
	maxSpeltLength = 64 // longer names are data, and comparing them is quadratic
)

// Closest returns the candidates that name is most likely a slip for. It
// returns none unless one is really close: a wrong guess costs an agent a turn.
func Closest(name string, candidates []string) []string {
	if len(name) > maxSpeltLength {
		return nil
	}
	folded := fold(name)
	best := min(len(name)/3, 2)
	var closest []string
	for _, candidate := range candidates {
		other := fold(candidate)
		gap := max(len(other)-len(folded), len(folded)-len(other))
		if candidate == name || gap > best {
			continue
		}
		switch d := distance(folded, other); {
		case d == 2 && gap < 2 && len(folded) < twoSlipsFrom:
		case d < best:
			best, closest = d, []string{candidate}
		case d == best:
			closest = append(closest, candidate)
		}
	}
	slices.Sort(closest)
	closest = slices.Compact(closest)
	return closest[:min(len(closest), maxSuggestions)]
}

// fold makes startsWith and starts_with the same.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			row[j+1] = min(previous[j+1]+1, row[j]+1, previous[j]+cost)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
