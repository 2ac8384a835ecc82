package shell

import (
	"errors"
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// maxCompiled bounds the texts whose code is remembered, for traps and for eval in a loop.
const maxCompiled = 512

type compiled struct {
	mu     sync.Mutex
	bodies map[compiledKey]value.Value
}

type compiledKey struct {
	name, text         string
	form               builtin.ShellForm
	posix, zsh, atOnce bool
}

// compile translates source that is only known at run time into a function of no parameters.
func (p *Proc) compile(code builtin.ShellCode) (value.Value, error) {
	if p.zsh {
		if code = p.zshReading(code); mentionsAlias(code) || code.RCQuotes || strings.Contains(code.Text, "alias") {
			return builtin.Compile(p.script.Shell, code, p.Host.Budget())
		}
	} else if code.Posix = p.Options.Has(Posix); p.Options.Has(ExpandAliases) {
		if code.ExpandAliases, code.Aliases = true, p.Aliases.entries; len(code.Aliases) > 0 || strings.Contains(code.Text, "alias") {
			return builtin.Compile(p.script.Shell, code, p.Host.Budget())
		}
	}
	key, c := compiledKey{code.Name, code.Text, code.Form, code.Posix, code.Zsh, code.AtOnce}, &p.compiled
	c.mu.Lock()
	defer c.mu.Unlock()
	if body, ok := c.bodies[key]; ok {
		return body, nil
	}
	body, err := builtin.Compile(p.script.Shell, code, p.Host.Budget())
	if err == nil {
		if c.bodies == nil || len(c.bodies) >= maxCompiled {
			c.bodies = map[compiledKey]value.Value{}
		}
		c.bodies[key] = body
	}
	return body, err
}

// syntaxFault makes a mistake in such source the failure of one command.
func (p *Proc) syntaxFault(err error) error {
	if e, ok := errors.AsType[*diag.Error](err); ok && (e.Code == diag.Parse || e.Code == diag.Unimplemented) {
		return Misuse("%s", e.Message)
	}
	return err
}

// inline runs text as if it stood where the shell is now.
func (p *Proc) inline(text string, form builtin.ShellForm) (value.Value, error) {
	here := p.site()
	name := p.Name
	if here.Source != nil {
		name = here.Source.Name
	}
	body, err := p.compile(builtin.ShellCode{Name: name, Text: text, Form: form, AtOnce: p.zsh})
	if err != nil {
		return value.Null(), p.syntaxFault(err)
	}
	origins, marked, markedSource := p.origins, p.marked, p.markedSource
	p.origins = append(origins, origin{body.Function().Code.(*bytecode.Function).Source, here}) //nolint:gocritic // the old one is put back
	result, err := p.Thread.Call(body, nil)
	p.origins, p.marked, p.markedSource = origins, marked, markedSource
	return result, p.syntaxFault(err)
}

// Eval runs text as commands, and sets the status. A syntax error is a [Fault].
func (p *Proc) Eval(text string) error {
	p.lateAliases = true
	p.nesting++
	_, err := p.inline(text, builtin.Commands)
	if p.nesting--; p.zsh {
		return p.contain(err, 1)
	}
	return err
}

// Source runs the text of a file, and sets the status. With args, those are its positional parameters.
func (p *Proc) Source(name, text string, args []string) error {
	body, err := p.compile(builtin.ShellCode{Name: name, Text: text, Form: builtin.Commands})
	if err != nil {
		return p.syntaxFault(err)
	}
	if p.zsh {
		return p.sourceZsh(name, body, args)
	}
	if p.lateAliases = true; len(args) > 0 {
		before := p.Params
		p.Params = args
		defer func() {
			if len(p.Params) > 0 && &p.Params[len(p.Params)-1] == &args[len(args)-1] || len(p.Params) == 0 || p.InFunction() { // or else it used set
				p.Params = before
			}
		}()
	}
	hidden := p.traps.hideDebug(p.Options.Has(FuncTrace))
	defer p.traps.reveal(hidden)
	p.nesting++
	defer func() { p.nesting-- }()
	return p.syntaxFault(p.enter(Call{Function: "source", File: name}, body))
}

// The ways to expand text.
const (
	AsWord     = builtin.Word     // quotes are removed, and nothing is split
	AsDocument = builtin.Document // as in a here-document
)

// Expand makes the substitutions in a text.
func (p *Proc) Expand(text string, form builtin.ShellForm) (string, error) {
	result, err := p.inline(text, form)
	if err != nil {
		return "", err
	}
	return result.Str(), nil
}

// ExpandArray reads what stands between the parentheses of an array's value.
func (p *Proc) ExpandArray(text string) ([]Element, error) {
	result, err := p.inline(text, builtin.Elements)
	if err != nil {
		return nil, err
	}
	return ElementsOf(result)
}

// ElementsOf reads an Array of Strings and of Records {key, value, append?}.
func ElementsOf(items value.Value) ([]Element, error) {
	elements := make([]Element, len(items.Items()))
	for i, item := range items.Items() {
		e, err := &elements[i], error(nil)
		if e.Keyed = item.IsRecord(); e.Keyed {
			e.Append = builtin.Option(item, "append").IsTrue()
			e.Key, err = Text(builtin.Option(item, "key"))
			item = builtin.Option(item, "value")
		}
		if err == nil {
			e.Value, err = Text(item)
		}
		if err != nil {
			return nil, err
		}
	}
	return elements, nil
}

// Text gives the string that the shell sees for a value.
func Text(v value.Value) (string, error) {
	switch {
	case v.IsString():
		return v.Str(), nil
	case v.IsInt(), v.IsFloat():
		return v.String(), nil
	}
	return "", diag.New(diag.BadArg, "the shell takes Strings and numbers, not %s", value.Describe(v))
}

func mentionsAlias(code builtin.ShellCode) bool {
	for _, table := range [...]map[string]string{code.Aliases, code.GlobalAliases, code.SuffixAliases} {
		for name := range table {
			if strings.Contains(code.Text, name) {
				return true
			}
		}
	}
	return false
}
