package engine

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Variable is a name and its value.
type Variable struct {
	Name                        string
	Value                       ps.Value
	ReadOnly, Constant, Private bool
	Description                 string

	allScope bool       // an assignment in any scope below reaches it
	rules    *Parameter // its type and validation, if it has any
}

// A variableName is a name taken apart, in lower case but for what is written.
type variableName struct {
	drive, key, written string
	automatic           func(r *Runspace) ps.Value
}

func (r *Runspace) parseName(text string) variableName {
	name, known := r.names[text]
	if known {
		return name
	}
	name.written = text
	if drive, rest, found := strings.Cut(text, ":"); found && drive != "" {
		name.drive, name.written = fold(drive), rest
	}
	if name.key = fold(name.written); name.drive == "variable" || name.drive == "using" {
		name.drive = ""
	}
	if name.drive == "" || isModifier(name.drive) {
		name.automatic = automaticVariable(name.key)
	}
	r.names[text] = name
	return name
}

// FindVariable gives the variable that the current scope sees, or nil. The name may start with a scope.
func (r *Runspace) FindVariable(text string) *Variable {
	name := r.parseName(text)
	if v := r.find(name); v != nil || name.automatic == nil {
		return v
	}
	return &Variable{Name: name.written, Value: name.automatic(r)}
}

func (r *Runspace) find(name variableName) *Variable {
	switch {
	case name.automatic != nil: // each call has its own, unless it assigns one
		return r.scope.variables[name.key]
	case name.drive == "":
		for s := r.scope; s != nil; s = s.parent {
			if v := s.variables[name.key]; v != nil && (!v.Private || s == r.scope) {
				return v
			}
		}
		if v := r.predefined(name.key); v != nil && !v.Private {
			return v
		}
	case isModifier(name.drive):
		s, _ := r.FindScope(name.drive)
		if v := r.ownVariable(s, name.key); v != nil || s != r.global {
			return v
		}
		return r.predefined(name.key)
	}
	return nil
}

// ownVariable gives one of a scope's own, which an AllScope variable of any scope above it is too.
func (r *Runspace) ownVariable(scope *Scope, key string) *Variable {
	v := scope.variables[key]
	for s := scope.parent; v == nil && r.hasAllScope && s != nil; s = s.parent {
		if outer := s.variables[key]; outer != nil && outer.allScope {
			return outer
		}
	}
	return v
}

// Variable implements [ps.Runspace].
func (r *Runspace) Variable(name string) ps.Value {
	if v := r.FindVariable(name); v != nil {
		return v.Value
	}
	return nil
}

// Read gives the value of $name.
func (r *Runspace) Read(text string) (ps.Value, error) {
	name := r.parseName(text)
	if v := r.find(name); v != nil {
		return v.Value, nil
	}
	switch {
	case name.automatic != nil:
		return name.automatic(r), nil
	case name.drive != "" && !isModifier(name.drive):
		return r.readDrive(name)
	case r.Strictness() > 0 && name.drive != "local": // the target of += in a function starts as $null
		return nil, Failure(runtimeException, "VariableIsUndefined", "InvalidOperation",
			"The variable '$%s' cannot be retrieved because it has not been set.", text)
	}
	return nil, nil
}

func (r *Runspace) readDrive(name variableName) (ps.Value, error) {
	switch name.drive {
	case "env":
		if text, isSet, err := r.own.Host.Getenv(name.written); isSet || err != nil {
			return text, err
		}
	case "function":
		if f, _ := r.FindFunction(name.written); f != nil {
			return f.Body, nil
		}
	case "alias":
		if a := r.FindAlias(name.written); a != nil {
			return a.Target, nil
		}
	}
	return nil, nil
}

// SetVariable implements [ps.Runspace].
func (r *Runspace) SetVariable(text string, v ps.Value) error {
	return r.assign(r.parseName(text), nil, v)
}

// Declare assigns a variable together with its type, or with a Record of its type and attributes.
func (r *Runspace) Declare(text string, spec value.Value, v ps.Value) error {
	name := r.parseName(text)
	rules := &Parameter{Name: name.written}
	if spec.IsString() {
		rules.typeName = spec.Str()
	} else if err := r.describeParameter(new(signature), rules, spec); err != nil {
		return err
	}
	return r.assign(name, rules, v)
}

func (r *Runspace) assign(name variableName, rules *Parameter, v ps.Value) error {
	scope := r.scope
	switch {
	case name.key == "null":
		return nil
	case name.drive == "" && (name.key == "_" || name.key == "psitem"):
		r.item = v
		return nil
	case isModifier(name.drive):
		scope, _ = r.FindScope(name.drive)
	case name.drive != "":
		return r.writeDrive(name, v)
	}
	variable := r.ownVariable(scope, name.key)
	if variable == nil {
		variable = &Variable{Name: name.written, Private: name.drive == "private"}
		if given := r.predefined(name.key); given != nil && (given.Constant || scope == r.global) {
			variable = given
		}
		if err := r.constrain(variable, rules, v); err != nil {
			return err
		}
		put(&scope.variables, name.key, variable)
		return nil
	}
	return r.constrain(variable, rules, v)
}

// Assign sets a variable, within its type and validation, unless it is read-only.
func (r *Runspace) Assign(variable *Variable, v ps.Value) error { return r.constrain(variable, nil, v) }

func (r *Runspace) constrain(variable *Variable, rules *Parameter, v ps.Value) error {
	if variable.ReadOnly || variable.Constant {
		return Failure(automation+"SessionStateUnauthorizedAccessException", "VariableNotWritable", "WriteError",
			"Cannot overwrite variable %s because it is read-only or constant.", variable.Name)
	}
	if rules = cmp.Or(rules, variable.rules); rules != nil {
		t, err := rules.Type(r.own)
		if err == nil && t != ps.ObjectType {
			v, err = ps.Constrain(r.own, v, t)
		}
		if err != nil {
			return err
		}
		if err = rules.validate(r.own, v); ps.RecordOf(err) != nil {
			return Failure(automation+"ValidationMetadataException", "ValidateSetFailure", "MetadataError",
				"The variable cannot be validated because the value %s is not a valid value for the %s variable.", r.text(v), variable.Name)
		} else if err != nil {
			return err
		}
	}
	variable.Value, variable.rules = v, rules
	return nil
}

func (r *Runspace) writeDrive(name variableName, v ps.Value) error {
	switch name.drive {
	case "env":
		// As with a shell's exported variables, the environment is the script's own state until a program starts.
		h := r.own.Thread.Access(effect.WriteLocal)
		if ps.IsNull(v) {
			return h.Unsetenv(name.written)
		}
		text, err := ps.Text(r.own, v)
		if err != nil {
			return err
		}
		return h.Setenv(name.written, text)
	case "function":
		if text, isText := v.(string); isText {
			block, err := r.Compile(text)
			if err != nil {
				return err
			}
			v = block
		}
		return r.DefineFunction(name.written, v)
	case "alias":
		r.scope.DefineAlias(&Alias{Name: name.written, Target: r.text(v)})
		return nil
	}
	return Failure(automation+"DriveNotFoundException", "DriveNotFound", "ObjectNotFound",
		"Cannot find drive. A drive with the name '%s' does not exist.", name.drive)
}

// Reference gives [ref]$name.
func (r *Runspace) Reference(text string) (ps.Value, error) {
	variable := r.FindVariable(text)
	if variable == nil {
		return nil, Failure(runtimeException, "NonExistingVariableReference", "InvalidOperation",
			"[ref] cannot be applied to a variable that does not exist.")
	}
	return &ps.Ref{
		Get: func() ps.Value { return variable.Value },
		Set: func(v ps.Value) error {
			if variable.Name == "null" {
				return nil
			}
			return r.Assign(variable, v)
		},
	}, nil
}

// text is for messages, where a failure to convert does not matter.
func (r *Runspace) text(v ps.Value) string {
	text, err := ps.Text(r.own, v)
	_ = r.own.EndIfSpent(err) // any other failure leaves the text empty
	return text
}
