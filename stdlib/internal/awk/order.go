package awk

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

type element struct{ key, value value.Value }

func sortMembers() []*builtin.Decl {
	const filled = "let a = awk.array()\nawk.split(\"b a\", a)\n"
	sorting := func(order string, pick func(element) value.Value) method {
		return func(p *process, args []value.Value) value.Value {
			sorted := picked(p.sorted(p.array(args[0]), cmp.Or(p.text(args[2]), order)), pick)
			target := args[1]
			if target.IsNull() {
				target = args[0]
			}
			p.array(target).fill(sorted)
			return number(len(sorted))
		}
	}
	byKey := func(e element) value.Value { return e.key }
	return []*builtin.Decl{
		pure("keys(array: Any) -> Array<String>", func(p *process, args []value.Value) value.Value {
			order, _ := p.procinfo.get(key{text: "sorted_in"})
			return value.Array(picked(p.sorted(p.array(args[0]), p.text(order)), byKey))
		}, `Lists the subscripts, in the order that PROCINFO["sorted_in"] names.`, filled+`awk.keys(a)  #=> ["1", "2"]`),
		pure("asort(array: Any, into?: Any, order?: Any) -> Float", sorting("@val_type_asc", func(e element) value.Value { return e.value }),
			"Numbers the values from 1 in order, and counts them.", filled+"awk.asort(a)\nawk.get(a, 1)  #=> \"a\""),
		pure("asorti(array: Any, into?: Any, order?: Any) -> Float", sorting("@ind_str_asc", byKey),
			"Numbers the subscripts from 1 in order, and counts them.", filled+"awk.asorti(a)  #=> 2.0"),
	}
}

func picked(elements []element, pick func(element) value.Value) []value.Value {
	values := make([]value.Value, len(elements))
	for i, e := range elements {
		values[i] = pick(e)
	}
	return values
}

// elements lists an array as gawk mostly would: its texts by their hashes, and then its integers from the least.
func (a *array) elements() []element {
	elements := make([]element, 0, a.size)
	for _, text := range a.hashOrder() {
		elements = append(elements, element{value.String(text), a.texts[text].value})
	}
	numbers := slices.Collect(maps.Keys(a.numbers))
	for i, v := range a.run {
		if !v.IsUnset() {
			numbers = append(numbers, a.first+i)
		}
	}
	slices.Sort(numbers)
	for _, n := range numbers {
		elements = append(elements, element{value.String(strconv.Itoa(n)), *a.find(key{number: n, isNumber: true})})
	}
	return elements
}

// hashOrder gives the order in which gawk's table would hold the texts, since scripts print what a loop over it finds.
// That table puts a text at the head of its chain. When it grows, it files its texts again in the order that it has them.
func (a *array) hashOrder() []string {
	type filed struct {
		text string
		rank int
		hash uint32
	}
	all := make([]filed, 0, len(a.texts))
	for text, e := range a.texts {
		var hash uint32
		for i := range len(text) {
			hash = hash*65599 + uint32(int8(text[i]))
		}
		all = append(all, filed{text, e.rank, hash})
	}
	slices.SortFunc(all, func(x, y filed) int { return x.rank - y.rank })
	const crowded = 3 // texts for each chain
	for _, chains := range []uint32{13, 127, 1021, 8191, 16381, 32749, 65497, 131101, 262147, 1<<29 - 3} {
		held := all[:min(len(all), crowded*int(chains)-1)]
		for i := range held {
			held[i].rank = i
		}
		slices.SortFunc(held, func(x, y filed) int { return cmp.Or(cmp.Compare(x.hash%chains, y.hash%chains), y.rank-x.rank) })
		if len(held) == len(all) {
			break
		}
	}
	texts := make([]string, len(all))
	for i, f := range all {
		texts[i] = f.text
	}
	return texts
}

// sorted lists an array in one of gawk's orders, such as @val_num_desc, or by a function of the program.
func (p *process) sorted(a *array, order string) []element {
	if !p.reserve(a.size*2*entrySize) || p.fail(p.Budget.Step(a.size)) {
		return nil
	}
	elements := a.elements()
	if order == "" || order == "@unsorted" {
		return elements
	}
	compare := p.comparer(order)
	slices.SortStableFunc(elements, func(x, y element) int {
		if p.err != nil {
			return 0
		}
		return compare(x, y)
	})
	return elements
}

func (p *process) comparer(order string) func(x, y element) int {
	if rest, descends := strings.CutSuffix(order, "_desc"); descends && order[0] == '@' {
		ascending := p.comparer(rest + "_asc")
		return func(x, y element) int { return ascending(y, x) }
	}
	byText := func(x, y value.Value) int { return p.compareTexts(p.text(x), p.text(y)) }
	byNumber := func(x, y value.Value) int { return cmp.Or(cmp.Compare(p.number(x), p.number(y)), byText(x, y)) }
	byValue := func(compare func(x, y value.Value) int) func(x, y element) int {
		return func(x, y element) int {
			if xRank, yRank := typeRank(x.value), typeRank(y.value); max(xRank, yRank) == arrayRank {
				return cmp.Or(xRank-yRank, byText(x.key, y.key))
			}
			return cmp.Or(compare(x.value, y.value), byText(x.key, y.key))
		}
	}
	switch order {
	case "@ind_str_asc":
		return func(x, y element) int { return byText(x.key, y.key) }
	case "@ind_num_asc":
		return func(x, y element) int { return byNumber(x.key, y.key) }
	case "@val_str_asc":
		return byValue(byText)
	case "@val_num_asc":
		return byValue(byNumber)
	case "@val_type_asc":
		return byValue(func(x, y value.Value) int {
			if xRank, yRank := typeRank(x), typeRank(y); max(xRank, yRank) == textRank {
				return cmp.Or(xRank-yRank, byText(x, y))
			}
			return cmp.Compare(p.number(x), p.number(y))
		})
	}
	return func(x, y element) int {
		result := p.call(p.rules.compare, value.String(order), x.key, x.value, y.key, y.value)
		if result.IsNull() {
			p.failf(diag.UnknownName, "sort comparison function `%s' is not defined", order)
		}
		return cmp.Compare(p.number(result), 0)
	}
}

const (
	numberRank = iota
	textRank
	arrayRank
)

func typeRank(v value.Value) int {
	if _, isNumeric := asNumeric(v); isNumeric {
		return numberRank
	}
	if asArray(v) != nil {
		return arrayRank
	}
	return textRank
}
