package cmdlet

import (
	"math/bits"
	"slices"
)

// introsort sorts by the same steps as .NET's lists. It is not stable, and scripts print the order in which it leaves equal items.
func introsort[T any](items []T, compare func(a, b T) int) {
	sorter[T](compare).sort(items, 2*bits.Len(uint(len(items))))
}

type sorter[T any] func(a, b T) int

func (compare sorter[T]) sort(items []T, depth int) {
	const short = 16
	for len(items) > short && depth > 0 {
		depth--
		pivot := compare.partition(items)
		compare.sort(items[pivot+1:], depth)
		items = items[:pivot]
	}
	if len(items) == 3 {
		compare.sortThree(items, 0, 1, 2)
	} else {
		slices.SortStableFunc(items, compare)
	}
}

func (compare sorter[T]) sortThree(items []T, a, b, c int) {
	for _, pair := range [][2]int{{a, b}, {a, c}, {b, c}} {
		if i, j := pair[0], pair[1]; compare(items[i], items[j]) > 0 {
			items[i], items[j] = items[j], items[i]
		}
	}
}

// partition splits items around the median of three, and gives its place.
func (compare sorter[T]) partition(items []T) int {
	last := len(items) - 1
	compare.sortThree(items, 0, last/2, last)
	pivot := items[last/2]
	items[last/2], items[last-1] = items[last-1], pivot
	left, right := 0, last-1
	for {
		for left++; left < last-1 && compare(items[left], pivot) < 0; {
			left++
		}
		for right--; right > 0 && compare(pivot, items[right]) < 0; {
			right--
		}
		if left >= right {
			items[left], items[last-1] = pivot, items[left]
			return left
		}
		items[left], items[right] = items[right], items[left]
	}
}
