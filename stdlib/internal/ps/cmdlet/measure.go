package cmdlet

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

var (
	numberMeasureType = &ps.Type{Name: "Microsoft.PowerShell.Commands.GenericMeasureInfo"}
	textMeasureType   = &ps.Type{Name: "Microsoft.PowerShell.Commands.TextMeasureInfo"}
)

func measureObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Measure-Object", Aliases: []string{"measure"}, Effects: effect.Pure,
		Summary: "Counts items, and gives statistics of their numbers or their text.",
		Params: `Property object[] 0
			InputObject object pipe
			Sum switch set=Numbers
			Average switch set=Numbers
			Maximum switch set=Numbers
			Minimum switch set=Numbers
			StandardDeviation switch set=Numbers
			AllStats switch set=Numbers
			Line switch set=Text
			Word switch set=Text
			Character switch set=Text
			IgnoreWhiteSpace switch set=Text`,
		Begin: beginMeasuring,
	}
}

// A measure takes the values of one property, or the items themselves.
type measure interface {
	add(v ps.Value) error
	result(property ps.Value) *ps.Object
}

func newMeasure(c *engine.Call) measure {
	if slices.ContainsFunc([]string{"Line", "Word", "Character", "IgnoreWhiteSpace"}, c.Has) {
		return &textMeasure{c: c}
	}
	m := &numberMeasure{c: c}
	m.adds = m.wants("Sum") || m.wants("Average") || m.wants("StandardDeviation")
	m.compares = m.wants("Maximum") || m.wants("Minimum")
	return m
}

func beginMeasuring(c *engine.Call) (engine.Stage, error) {
	if !c.Has("Property") {
		m := newMeasure(c)
		return engine.Stage{
			Process: eachInput(c, skippingNull(m.add)),
			End:     func() error { return c.Write(m.result(nil)) },
		}, nil
	}
	properties, err := parseProperties(c, c.Items("Property"))
	var names []string
	measures := map[string]measure{}
	return engine.Stage{
		Process: eachInput(c, func(item ps.Value) error {
			for _, p := range expandProperties(properties, item) {
				v, found, err := p.get(c.Context, item)
				if err == nil && found {
					if measures[p.name] == nil {
						names, measures[p.name] = append(names, p.name), newMeasure(c)
					}
					err = measures[p.name].add(v)
				}
				if err != nil {
					return err
				}
			}
			return nil
		}),
		End: func() error {
			for _, name := range names {
				if err := c.Write(measures[name].result(name)); err != nil {
					return err
				}
			}
			return nil
		},
	}, err
}

type numberMeasure struct {
	c              *engine.Call
	adds, compares bool
	count          int
	sum, spread    float64 // spread is the sum of squared distances from the mean
	least, most    ps.Value
	notNumeric     bool
}

func (m *numberMeasure) wants(name string) bool { return m.c.Switch(name) || m.c.Switch("AllStats") }

func (m *numberMeasure) add(v ps.Value) error {
	m.count++
	if !m.adds && !m.compares {
		return nil
	}
	x, err := ps.ToDouble(m.c.Context, v)
	if err == nil && !ps.IsNull(v) {
		v = x
	}
	if m.compares {
		if m.least == nil || ps.Order(m.c.Context, v, m.least, false) < 0 {
			m.least = v
		}
		if m.most == nil || ps.Order(m.c.Context, v, m.most, false) > 0 {
			m.most = v
		}
	}
	if err != nil && m.adds {
		m.notNumeric = true
		text, _ := ps.Text(m.c.Context, v)
		return m.c.Report(engine.Failure(badOperation, "NonNumericInputObject", "InvalidType", "Input object \"%s\" is not numeric.", text))
	}
	if n := float64(m.count); n > 1 {
		distance := x - m.sum/(n-1)
		m.spread += distance * distance * (n - 1) / n
	}
	m.sum += x
	return nil
}

func (m *numberMeasure) result(property ps.Value) *ps.Object {
	info := ps.NewObject(numberMeasureType, "Count", m.count)
	put := func(name string, v ps.Value, known bool) {
		if !known || !m.wants(name) {
			v = nil
		}
		info.Put(name, v)
	}
	n := float64(m.count)
	put("Average", m.sum/n, !m.notNumeric && n > 0)
	put("Sum", m.sum, !m.notNumeric)
	put("Maximum", m.most, true)
	put("Minimum", m.least, true)
	put("StandardDeviation", math.Sqrt(m.spread/max(n-1, 1)), !m.notNumeric && n > 0)
	info.Put("Property", property)
	return info
}

type textMeasure struct {
	c                        *engine.Call
	lines, words, characters int
}

func (m *textMeasure) add(v ps.Value) error {
	text, err := ps.Text(m.c.Context, v)
	for range strings.Lines(text) {
		m.lines++
	}
	for range strings.FieldsSeq(text) {
		m.words++
	}
	countsSpace := !m.c.Switch("IgnoreWhiteSpace")
	for _, r := range text {
		if countsSpace || !unicode.IsSpace(r) {
			m.characters += utf16.RuneLen(r)
		}
	}
	return err
}

func (m *textMeasure) result(property ps.Value) *ps.Object {
	ifAsked := func(name string, n int) ps.Value {
		if m.c.Switch(name) {
			return n
		}
		return nil
	}
	return ps.NewObject(textMeasureType, "Lines", ifAsked("Line", m.lines), "Words", ifAsked("Word", m.words),
		"Characters", ifAsked("Character", m.characters), "Property", property)
}
