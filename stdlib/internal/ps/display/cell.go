package display

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func isScalar(v ps.Value) bool {
	switch v.(type) {
	case string, bool, ps.Char, ps.Enum, ps.BigInt:
		return true
	}
	return ps.IsNumber(v)
}

// plainText gives the text of a value that is never part of a table or a list.
func plainText(c *ps.Context, v ps.Value) (text string, isPlain bool, err error) {
	if record, ok := v.(*ps.ErrorRecord); ok {
		return recordText(record), true, nil
	}
	if !isScalar(v) && !slices.Contains(spokenTypes, ps.TypeOf(v).ShortName()) {
		if len(ps.PropertyNames(v)) > 0 {
			return "", false, nil
		}
	}
	text, err = valueText(c, v)
	return text, true, err
}

// spokenTypes have properties, and yet are shown as their text.
var spokenTypes = []string{"ScriptBlock", "InformationRecord", "WarningRecord", "VerboseRecord", "DebugRecord", "SecureString"}

// recordText is the concise view of an error. A line that a program wrote to standard error is shown bare.
func recordText(r *ps.ErrorRecord) string {
	if strings.HasPrefix(r.ID, "NativeCommandError") {
		return r.String()
	}
	return cmp.Or(r.Command, r.Exception.Type().ShortName()) + ": " + r.String()
}

// text gives a cell, which is empty if its calculation fails.
func (column Column) text(c *ps.Context, item ps.Value, rounds bool) (string, error) {
	v, err := column.Get(c, item)
	if ps.RecordOf(err) != nil {
		v = nil
	} else if err != nil {
		return "", err
	}
	format := column.Format
	if format == "" && rounds && ps.HasFraction(v) {
		format = "F2"
	}
	if format != "" && !ps.IsNull(v) {
		if !strings.Contains(format, "{0") {
			format = "{0:" + format + "}"
		}
		if formatted, err := ps.Operate(c, "f", format, ps.NewArray(v)); err == nil {
			v = formatted
		}
	}
	return cellText(c, v)
}

func isCollection(v ps.Value) bool {
	_, isList := v.(ps.Enumerable)
	_, isTable := v.(*ps.Table)
	return isList || isTable
}

var errEnough = errors.New("enough items")

func cellText(c *ps.Context, v ps.Value) (string, error) {
	if !isCollection(v) {
		return valueText(c, v)
	}
	limit, err := ps.ToInt(c, cmp.Or[ps.Value](c.Runspace.Variable("FormatEnumerationLimit"), 4))
	if err != nil {
		return "", err
	}
	var parts []string
	err = eachShown(c, v, func(item ps.Value) error {
		if len(parts) == limit {
			return errEnough
		}
		text, err := itemName(c, item)
		parts = append(parts, text)
		return err
	})
	if errors.Is(err, errEnough) {
		return "{" + strings.Join(parts, ", ") + ellipsis + "}", nil
	}
	return "{" + strings.Join(parts, ", ") + "}", err
}

func valueText(c *ps.Context, v ps.Value) (string, error) {
	if ps.TypeOf(v) == ps.CustomObjectType || ps.IsNumber(v) {
		return ps.Text(c, v)
	}
	return ps.ToString(c, v)
}

// itemName stands for an item of a collection in a cell.
func itemName(c *ps.Context, v ps.Value) (string, error) {
	if ps.IsNull(v) {
		return "$null", nil
	}
	if _, isList := v.(ps.Enumerable); isList {
		return ps.Text(c, v)
	}
	text, err := valueText(c, v)
	if err == nil && (text == ps.TypeOf(v).Name || ps.TypeOf(v).Is(ps.GroupType)) {
		if named, _, err := ps.Lookup(c, v, cmp.Or(displayName(ps.PropertyNames(v)), "Name")); err == nil && !ps.IsNull(named) {
			return ps.Text(c, named)
		}
	}
	return text, err
}

// displayName picks the property that best names an object.
func displayName(names []string) string {
	for _, matches := range []func(name, word string) bool{strings.EqualFold, strings.HasSuffix} {
		for _, word := range []string{"name", "id", "key"} {
			if i := slices.IndexFunc(names, func(name string) bool { return matches(strings.ToLower(name), word) }); i >= 0 {
				return names[i]
			}
		}
	}
	return ""
}

// defaultProperties lists those that are shown unless others are asked for.
func defaultProperties(c *ps.Context, v ps.Value) []string {
	if standard, _, _ := ps.Lookup(c, v, "PSStandardMembers"); standard != nil {
		set, _ := ps.Get(c, standard, "DefaultDisplayPropertySet")
		listed, _ := ps.Get(c, set, "ReferencedPropertyNames")
		if text, _ := ps.Join(c, ps.Items(listed), "\n"); text != "" {
			return strings.Split(text, "\n")
		}
	}
	if node, ok := v.(ps.Dynamic); ok && strings.HasPrefix(ps.TypeOf(v).Name, "System.Xml.") && len(node.Names()) > 0 {
		return node.Names()
	}
	return slices.DeleteFunc(slices.Clone(ps.PropertyNames(v)), func(name string) bool { return name == "PSStandardMembers" })
}
