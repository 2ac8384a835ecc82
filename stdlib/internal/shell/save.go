package shell

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"io/fs"
	"maps"
	"slices"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// A savedShell is a shell in a snapshot. What is merely exported is not here, as the session's environment has it.
type savedShell struct {
	Variables        map[string]savedVariable
	Functions        map[string]savedFunction
	Options          []string // the names of those that are on
	Params, DirStack []string
	Status           int
	Umask            []fs.FileMode // empty unless it was set

	Aliases, SuffixAliases, NamedDirs, Traps     map[string]string
	Disabled, GlobalAliases, Modules, Autoloaded map[string]bool
	Styles                                       map[string][]Style
}

type savedVariable struct {
	Attrs        Attrs
	Layout       Layout
	IsSet        bool
	Text         string
	Keys, Values []string // an associative array has them in the order that they were added
	Indexes      []int64
}

type savedFunction struct {
	Attrs                                    Attrs
	Text, File                               string
	Line                                     int
	Sticky                                   []string
	Undefined, NoAliases, KshStyle, ZshStyle bool
}

// Save implements [builtin.Saver].
func (s *Suspended) Save(h *host.Handle) (state []byte, omitted []string, err error) {
	if err := s.follow(h); err != nil {
		return nil, nil, err
	}
	p := s.shell
	saved := savedShell{
		Variables: map[string]savedVariable{}, Functions: map[string]savedFunction{}, Options: p.optionNames(&p.Options),
		Params: p.Params, DirStack: p.DirStack, Status: p.Status, Traps: p.traps.actions,
		Aliases: p.Aliases.entries, SuffixAliases: p.SuffixAliases.entries, NamedDirs: p.NamedDirs.entries, Styles: p.Styles.entries,
		Disabled: p.Disabled.entries, GlobalAliases: p.GlobalAliases.entries, Modules: p.Modules.entries, Autoloaded: p.Autoloaded.entries,
	}
	if p.Umask != nil {
		saved.Umask = []fs.FileMode{*p.Umask}
	}
	for name, v := range p.vars.entries {
		if v.isSaved() {
			saved.Variables[name] = v.saved()
		}
	}
	for _, name := range p.Functions.Names() {
		if f := p.Functions.entries[name]; f.Text == "" && !f.Undefined {
			omitted = append(omitted, "the function "+name+", which has no shell source")
		} else {
			saved.Functions[name] = savedFunction{f.Attrs, f.Text, f.File, f.Line, p.optionNames(f.Sticky), f.Undefined, f.NoAliases, f.KshStyle, f.ZshStyle}
		}
	}
	var out bytes.Buffer
	err = gob.NewEncoder(&out).Encode(saved)
	return out.Bytes(), append(omitted, p.unsaved()...), err
}

func (p *Proc) unsaved() (omitted []string) {
	for what, has := range map[string]bool{
		"background jobs":                len(p.Jobs) > 0,
		"descriptors that exec opened":   p.hasRedirections(),
		"the limits of ulimit":           len(p.Limits) > 0,
		"mathematical functions":         len(p.MathFunctions.entries) > 0,
		"disabled functions and aliases": len(p.DisabledFunctions.entries)+len(p.DisabledAliases.entries)+len(p.DisabledSuffixAliases.entries) > 0,
	} {
		if has {
			omitted = append(omitted, what)
		}
	}
	slices.Sort(omitted)
	return omitted
}

func (p *Proc) hasRedirections() bool {
	for fd, d := range p.fds {
		if fd < len(p.streams) && d != p.streams[fd] || fd >= len(p.streams) && d != nil {
			return true
		}
	}
	return false
}

func (v *Variable) isSaved() bool { return v.compute == nil && (v.Attrs != Exported || !v.isSet) }

func (v *Variable) saved() savedVariable {
	saved := savedVariable{Attrs: v.Attrs, Layout: v.Layout, IsSet: v.isSet, Text: v.text, Values: v.values, Indexes: v.indexes}
	if v.Is(Associative) {
		saved.Keys = slices.SortedFunc(maps.Keys(v.entries), func(a, b string) int { return cmp.Compare(v.entries[a].order, v.entries[b].order) })
		saved.Values = make([]string, len(saved.Keys))
		for i, key := range saved.Keys {
			saved.Values[i] = v.entries[key].value
		}
	}
	return saved
}

// Restore implements [builtin.Saver].
func (s *Suspended) Restore(h *host.Handle, state []byte) error {
	var saved savedShell
	if err := gob.NewDecoder(bytes.NewReader(state)).Decode(&saved); err != nil {
		return diag.New(diag.BadValue, "the snapshot is damaged: %w", err)
	}
	if err := s.follow(h); err != nil {
		return err
	}
	p := s.shell
	for _, name := range p.vars.Names() {
		if p.vars.entries[name].isSaved() {
			p.vars.Delete(name)
		}
	}
	for name, v := range saved.Variables {
		if name == "" || v.Keys != nil && len(v.Keys) != len(v.Values) || v.Indexes != nil && len(v.Indexes) != len(v.Values) {
			return diag.New(diag.BadValue, "the snapshot is damaged: the variable %q is malformed", name)
		}
		p.vars.Set(name, v.variable(p.epoch))
	}
	for name, f := range saved.Functions {
		p.Functions.Set(name, &Function{
			Name: name, Attrs: f.Attrs, Text: f.Text, File: f.File, Line: f.Line, Sticky: p.optionsNamed(f.Sticky),
			Undefined: f.Undefined, NoAliases: f.NoAliases, KshStyle: f.KshStyle, ZshStyle: f.ZshStyle,
		})
	}
	if len(saved.Umask) > 0 {
		p.Umask = &saved.Umask[0]
	}
	p.Options = *cmp.Or(p.optionsNamed(saved.Options), &p.Options)
	p.Params, p.DirStack, p.Status, p.traps.actions = saved.Params, saved.DirStack, saved.Status, saved.Traps
	p.Aliases.entries, p.SuffixAliases.entries, p.NamedDirs.entries, p.Styles.entries = saved.Aliases, saved.SuffixAliases, saved.NamedDirs, saved.Styles
	p.Disabled.entries, p.GlobalAliases.entries, p.Modules.entries, p.Autoloaded.entries = saved.Disabled, saved.GlobalAliases, saved.Modules, saved.Autoloaded
	return nil
}

func (s savedVariable) variable(epoch uint64) *Variable {
	v := &Variable{Attrs: s.Attrs, Layout: s.Layout, isSet: s.IsSet, text: s.Text, epoch: epoch}
	if !v.Is(Associative) {
		v.values, v.indexes = s.Values, s.Indexes
		return v
	}
	for i, key := range s.Keys {
		v.setItem(0, key, s.Values[i])
	}
	return v
}

func (p *Proc) switches() []Switch {
	if p.zsh {
		return zshSwitches[:]
	}
	return slices.Concat(setSwitches[:], shoptSwitches[:])
}

// optionNames lets a snapshot outlast the numbers of the options.
func (p *Proc) optionNames(options *Options) (names []string) {
	for _, s := range p.switches() {
		if options != nil && options.Has(s.Option) {
			names = append(names, s.Name)
		}
	}
	return names
}

func (p *Proc) optionsNamed(names []string) *Options {
	if names == nil {
		return nil
	}
	options := p.Options
	for _, s := range p.switches() {
		options.Turn(s.Option, slices.Contains(names, s.Name))
	}
	return &options
}
