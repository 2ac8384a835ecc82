package aecon

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

const (
	maxNesting = 4
	// maxSparsity is how many cells a table may have for each that holds a value.
	maxSparsity = 8
	// endsReach is how many columns to each side are searched for one that a column ends with.
	endsReach = 8
)

// table writes rows as a table, if they are Records that can be one.
func (e *encoder) table(rows []value.Value) (string, bool) {
	keys, fields, ok := e.transpose(rows)
	if !ok {
		return "", false
	}
	taken := map[string]bool{} // the keys that could not be told from a dotted name, were they nested
	for _, key := range keys {
		if parent, _, dotted := strings.Cut(key, "."); dotted {
			taken[key], taken[parent] = true, true
		}
	}
	var plans []*plan
	var nested []string
	for i, key := range keys {
		levels := maxNesting
		if taken[key] {
			levels = 0
		}
		leaves := e.planField(key, fields[i], levels)
		if leaves[0].name != key {
			nested = append(nested, asColumn.spell(key))
		}
		plans = append(plans, leaves...)
	}
	e.shareEndings(plans)
	if e.err != nil {
		return "", false
	}
	return write(plans, nested)
}

// transpose gives the keys of the rows and the values for each, which are unset where a row lacks the key.
// It fails unless every row that is set is a Record with fields.
func (e *encoder) transpose(rows []value.Value) (keys []string, fields [][]value.Value, ok bool) {
	filled := 0
	for _, row := range rows {
		if row.IsUnset() {
			continue
		}
		if !row.IsRecord() || row.Record().Len() == 0 {
			return nil, nil, false
		}
		filled += row.Record().Len()
	}
	keys = commonOrder(rows)
	cells := value.Product(int64(len(keys)), int64(len(rows)))
	if cells == 0 || cells > maxSparsity*filled || !e.charge(cells*value.Size) {
		return nil, nil, false
	}
	return keys, each(keys, func(key string) []value.Value {
		return each(rows, func(row value.Value) value.Value {
			if row.IsRecord() {
				if field, ok := row.Record().Get(key); ok {
					return field
				}
			}
			return value.Unset()
		})
	}), true
}

// commonOrder lists all the keys so that each row has its own in that order, or gives nil if the rows disagree.
func commonOrder(rows []value.Value) []string {
	var seen, last []string
	followers, waiting := map[string][]string{}, map[string]int{}
	for _, row := range rows {
		if row.IsUnset() || slices.Equal(last, row.Record().Keys()) {
			continue
		}
		last = row.Record().Keys()
		for i, key := range last {
			if _, ok := waiting[key]; !ok {
				seen, waiting[key] = append(seen, key), 0
			}
			if i > 0 {
				followers[last[i-1]] = append(followers[last[i-1]], key)
				waiting[key]++
			}
		}
	}
	order := slices.DeleteFunc(seen, func(key string) bool { return waiting[key] > 0 })
	for i := 0; i < len(order); i++ {
		for _, key := range followers[order[i]] {
			if waiting[key]--; waiting[key] == 0 {
				order = append(order, key)
			}
		}
	}
	if len(order) < len(waiting) {
		return nil
	}
	return order
}

// planField makes one column of a field or, if it holds Records and that is cheaper, a column of each of their fields.
func (e *encoder) planField(name string, values []value.Value, levels int) []*plan {
	whole := []*plan{e.planColumn(name, values)}
	if levels == 0 || len(values) < 2 {
		return whole
	}
	keys, fields, ok := e.transpose(values)
	if !ok || slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(key, ".") }) {
		return whole
	}
	var leaves []*plan
	for i, key := range keys {
		if !e.charge(len(name)) {
			return whole
		}
		leaves = append(leaves, e.planField(name+"."+key, fields[i], levels-1)...)
	}
	total := cost(line(nestWord, []string{name}))
	for _, leaf := range leaves {
		total += leaf.cost
	}
	if total < whole[0].cost {
		return leaves
	}
	return whole
}

// shareEndings cuts from a column what another holds too, as a path ends with a name. The dearest endings go first,
// as a column that is cut cannot be the ending of another.
func (e *encoder) shareEndings(plans []*plan) {
	type pair struct{ whole, ending *plan }
	var pairs []pair
	for i, whole := range plans {
		for _, ending := range plans[max(0, i-endsReach):min(len(plans), i+endsReach+1)] {
			if whole != ending && whole.constant == "" && endsWith(whole.values, ending.values) {
				pairs = append(pairs, pair{whole, ending})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.ending.cost, a.ending.cost) })
	settled := map[*plan]bool{} // tried already, or the ending of another
	for _, p := range pairs {
		if settled[p.whole] || p.ending.ends != nil {
			continue
		}
		starts := make([]value.Value, len(p.whole.values))
		for row, v := range p.whole.values {
			starts[row] = value.String(strings.TrimSuffix(v.Str(), p.ending.values[row].Str()))
		}
		e.tryParts(p.whole, column{name: p.whole.name, ends: &p.ending.column}, starts)
		if settled[p.whole] = true; p.whole.ends != nil {
			settled[p.ending] = true
		}
	}
}

// endsWith reports whether each of wholes is the ending beside it, or a path whose last part that is.
func endsWith(wholes, endings []value.Value) bool {
	for row, whole := range wholes {
		if !whole.IsString() || !endings[row].IsString() {
			return false
		}
		start, ok := strings.CutSuffix(whole.Str(), endings[row].Str())
		if !ok || start != "" && !strings.HasSuffix(start, "/") && !strings.HasSuffix(start, `\`) {
			return false
		}
	}
	return true
}

func write(plans []*plan, nested []string) (string, bool) {
	if !slices.ContainsFunc(plans, func(p *plan) bool { return p.constant == "" }) {
		plans[0].constant = "" // the rows need a cell to be counted by
	}
	var shown []*plan
	var places []string // of the constants, up to the last that stands before a shown column
	placed := 0
	for i, p := range plans {
		if p.constant == "" {
			shown, placed = append(shown, p), len(places)
		} else {
			places = append(places, strconv.Itoa(i))
		}
	}
	var out strings.Builder
	out.WriteString(strings.Join(each(shown, func(p *plan) string { return asColumn.spell(p.name) }), "\t"))
	out.WriteString(line(nestWord, nested))
	columns := each(plans, func(p *plan) *column { return &p.column })
	for _, d := range &directives {
		out.WriteString(d.lines(columns...))
		if d.word == constWord {
			out.WriteString(line(atWord, places[:placed]))
		}
	}
	cells := make([]string, len(shown))
	for row := range shown[0].cells {
		if !fillRow(cells, shown, row) {
			return "", false
		}
		separator := byte('\n')
		for _, cell := range cells {
			out.WriteByte(separator)
			out.WriteString(cell)
			separator = '\t'
		}
	}
	return out.String(), true
}

// fillRow leaves out the cells that blanks can stand for, but not all: a blank line is easily lost or miscounted.
func fillRow(cells []string, shown []*plan, row int) bool {
	visible := false
	for i, p := range shown {
		if cells[i] = ""; !p.isBlank(row) {
			cells[i], visible = p.cells[row], true
		}
	}
	for i := 0; !visible && i < len(shown); i++ {
		cells[i] = shown[i].cells[row]
		visible = cells[i] != ""
	}
	return visible
}
