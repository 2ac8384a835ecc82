package render

import (
	"fmt"
	"slices"

	"github.com/ish-lang/ish/internal/diag"
)

// calls describes a stack, innermost first, saying once what recursion repeats.
func calls(stack []diag.Frame) []string {
	var all []string
	for i := 0; i+1 < len(stack); i++ {
		all = append(all, fmt.Sprintf("in %s, called at %s", stack[i].Function, stack[i+1].Location))
	}
	partial := len(stack) >= diag.MaxFrames

	var lines []string
	for len(all) > 0 {
		period, times := repetition(all)
		lines, all = append(lines, all[:period]...), all[period*times:]
		if times == 1 {
			continue
		}
		count := fmt.Sprintf("%d times", times)
		if partial && len(all) < period {
			count, all, partial = "at least "+count, nil, false
		}
		if period > 1 {
			count = fmt.Sprintf("these %d calls, %s", period, count)
		}
		lines[len(lines)-1] += " (" + count + ")"
	}
	if partial {
		lines = append(lines, "any further calls were not recorded")
	}
	return lines
}

// repetition finds the shortest run at the start of calls that repeats, or else gives 1 and 1.
func repetition(calls []string) (period, times int) {
	for period = 1; 2*period <= len(calls); period++ {
		times = 1
		for (times+1)*period <= len(calls) && slices.Equal(calls[:period], calls[times*period:][:period]) {
			times++
		}
		if times > 1 {
			return period, times
		}
	}
	return 1, 1
}
