package engine

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A check is a Validate attribute.
type check func(c *ps.Context, v ps.Value) error

func (p *Parameter) validate(c *ps.Context, v ps.Value) error {
	for _, check := range slices.Backward(p.checks) {
		if err := check(c, v); err != nil {
			return err
		}
	}
	return nil
}

func invalid(format string, args ...any) error {
	return ps.Fail(automation+"ValidationMetadataException", format, args...)
}

const holdsNull = "The argument is null, empty, or an element of the argument collection contains a null value. " +
	"Supply a collection that does not contain any null values and then try the command again."

// validation gives the check for an attribute, or nil if it is not one that validates.
func (r *Runspace) validation(a attribute) check {
	var test check
	switch pair := len(a.args) == 2; {
	case a.name == "validatenotnull":
		return notNull
	case a.name == "validatenotnullorempty":
		return notEmpty(func(text string) bool { return text == "" },
			"The argument is null or empty. Provide an argument that is not null or empty, and then try the command again.")
	case a.name == "validatenotnullorwhitespace":
		return notEmpty(func(text string) bool { return strings.TrimSpace(text) == "" },
			"The argument is null, empty, or consists of only white-space characters. "+
				"Provide an argument that contains non white-space characters, and then try the command again.")
	case a.name == "validatecount" && pair:
		return countWithin(a.args[0], a.args[1])
	case a.name == "validatelength" && pair:
		return forEach(lengthWithin(a.args[0], a.args[1]))
	case a.name == "validaterange" && pair:
		return forEach(within(a.args[0], a.args[1]))
	case len(a.args) == 0:
		return nil
	case a.name == "pstypename":
		return forEach(havingTypeName(r.text(a.args[0])))
	case a.name == "validaterange":
		return forEach(signed(r.text(a.args[0])))
	case a.name == "validateset":
		_, given := a.named["ignorecase"]
		if t, isGenerator := a.args[0].(*ps.Type); isGenerator {
			return generatedSet(t, given && !a.flag("ignorecase"))
		}
		test = oneOf(r.texts(a.args), given && !a.flag("ignorecase"))
	case a.name == "validatepattern":
		options, given := a.named["options"]
		test = matching(r.text(a.args[0]), !given || strings.Contains(fold(r.text(options)), "ignorecase"))
	case a.name == "validatescript":
		block, ok := a.args[0].(ps.Block)
		if !ok {
			return nil
		}
		test = passing(block)
	default:
		return nil
	}
	if message, given := a.named["errormessage"]; given {
		test = withMessage(test, r.text(message), strings.Join(r.texts(a.args), ","))
	}
	return forEach(test)
}

func withMessage(test check, template, expected string) check {
	return func(c *ps.Context, v ps.Value) error {
		err := test(c, v)
		if ps.RecordOf(err) == nil || ps.RecordOf(err).Thrown {
			return err
		}
		message, err := ps.FormatAll(c, template, []ps.Value{v, expected})
		return orFail(err, automation+"ValidationMetadataException", "%s", message)
	}
}

func forEach(test check) check {
	return func(c *ps.Context, v ps.Value) error {
		if ps.IsNull(v) {
			return invalid(holdsNull)
		}
		return ps.Each(v, func(item ps.Value) error {
			if ps.IsNull(item) {
				return invalid(holdsNull)
			}
			return test(c, item)
		})
	}
}

func havingTypeName(name string) check {
	return func(_ *ps.Context, v ps.Value) error {
		if slices.ContainsFunc(ps.TypeNames(v).Items, func(own ps.Value) bool { text, _ := own.(string); return strings.EqualFold(text, name) }) {
			return nil
		}
		return invalid("PSTypeNames of the argument do not match the PSTypeName required by the parameter: %s.", name)
	}
}

func notNull(_ *ps.Context, v ps.Value) error {
	if ps.IsNull(v) {
		return invalid("The argument is null. Provide a valid value for the argument, and then try running the command again.")
	}
	if slices.ContainsFunc(ps.Items(v), ps.IsNull) {
		return invalid("The argument has a null value, or an element of the argument collection contains a null value. " +
			"Provide a collection that does not contain any null values, and then try the command again.")
	}
	return nil
}

func notEmpty(isEmpty func(string) bool, message string) check {
	return func(_ *ps.Context, v ps.Value) error {
		items := ps.Items(v)
		if table, ok := v.(*ps.Table); !ps.IsNull(v) && len(items) == 0 || ok && table.Len() == 0 {
			return invalid(holdsNull)
		}
		if ps.IsNull(v) || slices.ContainsFunc(items, func(item ps.Value) bool {
			text, isText := item.(string)
			return ps.IsNull(item) || isText && isEmpty(text)
		}) {
			if isCollection(v) {
				return invalid(holdsNull)
			}
			return invalid("%s", message)
		}
		return nil
	}
}

func oneOf(choices []string, matchCase bool) check {
	return func(c *ps.Context, v ps.Value) error {
		return ps.Each(v, func(item ps.Value) error {
			text, err := ps.Text(c, item)
			if err != nil || slices.ContainsFunc(choices, func(choice string) bool {
				return choice == text || !matchCase && strings.EqualFold(choice, text)
			}) {
				return err
			}
			return invalid("The argument \"%s\" does not belong to the set \"%s\" specified by the ValidateSet attribute. "+
				"Supply an argument that is in the set and then try the command again.", text, strings.Join(choices, ","))
		})
	}
}

func matching(pattern string, ignoreCase bool) check {
	return func(c *ps.Context, v ps.Value) error {
		text, err := ps.Text(c, v)
		if err != nil {
			return err
		}
		operator := "cmatch"
		if ignoreCase {
			operator = "match"
		}
		found, err := ps.Operate(c, operator, ps.NewArray(text), pattern) // on an array it leaves $Matches alone
		if err != nil || len(ps.Items(found)) > 0 {
			return err
		}
		return invalid("The argument \"%s\" does not match the \"%s\" pattern. Supply an argument that matches \"%[2]s\" and try the command again.",
			text, pattern)
	}
}

func passing(block ps.Block) check {
	return func(c *ps.Context, v ps.Value) error {
		r := runspaceOf(c)
		r.EnterTry()
		result, err := ps.Evaluate(c, block, v)
		if r.LeaveTry(); err != nil || ps.Truth(result) {
			return err
		}
		return invalid("The \"%s\" validation script for the argument with value \"%s\" did not return a result of True. "+
			"Determine why the validation script failed, and then try the command again.", r.text(block), r.text(v))
	}
}

func within(least, most ps.Value) check {
	return func(c *ps.Context, v ps.Value) error {
		if text, isText := v.(string); isText {
			number, err := ps.ToNumber(c, text)
			if err != nil {
				return invalid("The argument cannot be validated because its type \"String\" is not the same type (%s) as the maximum and minimum "+
					"limits of the parameter. Make sure the argument is of type %[1]s and then try the command again.", ps.TypeOf(most).ShortName())
			}
			v = number
		}
		r := runspaceOf(c)
		switch {
		case ps.Order(c, v, least, false) < 0:
			return invalid("The %s argument is less than the minimum allowed range of %s. "+
				"Supply an argument that is greater than or equal to %[2]s and then try the command again.", r.text(v), r.text(least))
		case ps.Order(c, v, most, false) > 0:
			return invalid("The %s argument is greater than the maximum allowed range of %s. "+
				"Supply an argument that is less than or equal to %[2]s and then try the command again.", r.text(v), r.text(most))
		}
		return nil
	}
}

func signed(kind string) check {
	return func(c *ps.Context, v ps.Value) error {
		n, err := ps.ToDouble(c, v)
		var relation string
		switch kind := fold(kind); {
		case err != nil:
			return err
		case kind == "positive" && n <= 0:
			relation = "greater than"
		case kind == "nonnegative" && n < 0:
			relation = "greater than or equal to"
		case kind == "negative" && n >= 0:
			relation = "less than"
		case kind == "nonpositive" && n > 0:
			relation = "less than or equal to"
		default:
			return nil
		}
		return invalid("The argument \"%v\" cannot be validated because its value is not %s zero.", n, relation)
	}
}

func lengthWithin(least, most ps.Value) check {
	return func(c *ps.Context, v ps.Value) error {
		text, isText := v.(string)
		switch length := ps.Length(c, text); {
		case !isText:
			return invalid("The ValidateLength attribute can be applied only to string or string[] parameters.")
		case ps.Order(c, length, least, false) < 0:
			return invalid("The character length (%d) of the argument is too short. "+
				"Specify an argument with a length that is greater than or equal to \"%v\", and then try the command again.", length, least)
		case ps.Order(c, length, most, false) > 0:
			return invalid("The character length of the %d argument is too long. Shorten the character length of the argument "+
				"so it is fewer than or equal to \"%v\" characters, and then try the command again.", length, most)
		}
		return nil
	}
}

func countWithin(least, most ps.Value) check {
	return func(c *ps.Context, v ps.Value) error {
		count := len(ps.Items(v))
		switch {
		case ps.Order(c, count, least, false) >= 0 && ps.Order(c, count, most, false) <= 0:
			return nil
		case least == most:
			return invalid("The parameter requires exactly %v value(s) - %d value(s) were provided.", least, count)
		}
		return invalid("The parameter requires at least %v value(s) and no more than %v value(s) - %d value(s) were provided.", least, most, count)
	}
}
