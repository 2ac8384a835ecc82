package builtins

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// An optionSpec is one description that zparseopts is given, such as -file+:=files.
type optionSpec struct {
	name    string // without the first dash
	array   string
	repeats bool
	takes   bool // an argument
	mayLack bool // that argument
	joined  bool // it shares an element with the option

	target *optionSpec // which keeps what is found: itself, unless -M maps it to another
	found  []*foundOption
}

type foundOption struct {
	name, argument string
	elements       []string
}

type optionParser struct {
	specs  []*optionSpec
	arrays map[string][]*foundOption

	array, association                     string
	removes, extracts, strict, keeps, maps bool
}

func zparseopts(c *shell.Invocation) error {
	if len(c.Args) == 0 || len(c.Args) == 1 && c.Args[0] == "--" {
		return tooFew()
	}
	p := optionParser{arrays: map[string][]*foundOption{}}
	descriptions, err := p.takeFlags(c.Args)
	if err != nil {
		return err
	}
	if err := p.describe(descriptions); err != nil {
		return err
	}
	rest, err := p.parse(c.Params)
	if err != nil {
		return err
	}
	if err := p.store(c); err != nil {
		return err
	}
	if p.removes {
		c.Params = rest
	}
	return nil
}

// takeFlags reads zparseopts's own options. They do not cluster, since -DE describes the option --DE.
func (p *optionParser) takeFlags(args []string) ([]string, error) {
	flags := map[string]*bool{"-D": &p.removes, "-E": &p.extracts, "-F": &p.strict, "-K": &p.keeps, "-M": &p.maps}
	for ; len(args) > 0; args = args[1:] {
		switch word := args[0]; {
		case word == "-" || word == "--":
			return args[1:], nil
		case flags[word] != nil:
			*flags[word] = true
		case strings.HasPrefix(word, "-a"), strings.HasPrefix(word, "-A"):
			name, kind := &p.array, "default array"
			if word[1] == 'A' {
				name, kind = &p.association, "associative array"
			}
			if *name != "" {
				return nil, shell.Faultf("%s given more than once", kind)
			}
			if *name = word[2:]; *name != "" {
				continue
			}
			if args = args[1:]; len(args) == 0 {
				return nil, shell.Faultf("missing array name")
			}
			*name = args[0]
		default:
			return args, nil
		}
	}
	return nil, shell.Faultf("missing option descriptions")
}

func (p *optionParser) describe(descriptions []string) error {
	if p.array != "" {
		p.arrays[p.array] = nil
	}
	for _, text := range descriptions {
		spec, ok := readOptionSpec(text, p.array)
		switch {
		case !ok:
			return shell.Faultf("invalid option description: %s", text)
		case spec.array == "" && p.association == "":
			return shell.Faultf("no default array defined: %s", text)
		case p.named(spec.name) != nil:
			return shell.Faultf("option defined more than once: %s", spec.name)
		}
		p.specs = append(p.specs, spec)
	}
	for _, spec := range p.specs {
		spec.target = spec
		for steps := 0; p.maps && spec.target.array != p.array; steps++ {
			next := p.named(spec.target.array)
			if next == nil || next == spec.target {
				break
			}
			if spec.target = next; steps > len(p.specs) {
				return shell.Faultf("cyclic option mapping: %s=%s", spec.name, spec.array)
			}
		}
		if spec.target.array != "" {
			p.arrays[spec.target.array] = nil
		}
	}
	return nil
}

func readOptionSpec(text, array string) (*optionSpec, bool) {
	spec := &optionSpec{array: array}
	for ; text != "" && (spec.name == "" || strings.IndexByte("+:=", text[0]) < 0); text = text[1:] {
		if text[0] == '\\' && len(text) > 1 {
			text = text[1:]
		}
		spec.name += text[:1]
	}
	text, spec.repeats = strings.CutPrefix(text, "+")
	if text, spec.takes = strings.CutPrefix(text, ":"); spec.takes {
		text, spec.mayLack = strings.CutPrefix(text, ":")
		text, spec.joined = strings.CutPrefix(text, "-")
	}
	if own, ok := strings.CutPrefix(text, "="); ok {
		spec.array, text = own, ""
	}
	return spec, spec.name != "" && text == ""
}

func (p *optionParser) named(name string) *optionSpec {
	if i := slices.IndexFunc(p.specs, func(s *optionSpec) bool { return s.name == name }); i >= 0 {
		return p.specs[i]
	}
	return nil
}

// parse notes the options among args, and gives the words that -D leaves.
func (p *optionParser) parse(args []string) (rest []string, err error) {
	for len(args) > 0 {
		word, known := args[0], false
		if word == "-" || word == "--" {
			if !p.extracts {
				args = args[1:]
			}
			break
		}
		if strings.HasPrefix(word, "-") {
			if args, known, err = p.takeWord(args); err != nil {
				return nil, err
			}
		}
		if known {
			continue
		}
		if !p.extracts {
			break
		}
		rest, args = append(rest, word), args[1:]
	}
	return append(rest, args...), nil
}

// takeWord reads the first of args as one option, or else as a cluster of letters. It stays if it is not all known.
func (p *optionParser) takeWord(args []string) (rest []string, known bool, err error) {
	word, rest := args[0][1:], args[1:]
	for _, spec := range slices.Backward(p.specs) {
		if attached, ok := strings.CutPrefix(word, spec.name); ok && (spec.takes || attached == "") {
			rest, err = p.takeOption(spec, attached, rest)
			return rest, true, err
		}
	}
	for i := range len(word) {
		switch spec := p.named(word[i : i+1]); {
		case spec == nil && !p.strict:
			return args, false, nil
		case spec == nil && word[0] == '-':
			return nil, false, shell.Faultf("bad option: -%s", word)
		case spec == nil:
			return nil, false, shell.Faultf("bad option: -%s", word[i:i+1])
		case spec.takes:
			rest, err = p.takeOption(spec, word[i+1:], rest)
			return rest, true, err
		default:
			p.note(spec)
		}
	}
	return rest, true, nil
}

func (p *optionParser) takeOption(spec *optionSpec, attached string, rest []string) ([]string, error) {
	switch {
	case attached != "":
		p.note(spec, attached)
	case !spec.takes, spec.mayLack && (len(rest) == 0 || strings.HasPrefix(rest[0], "-")):
		p.note(spec)
	case len(rest) == 0:
		return nil, shell.Faultf("missing argument for option: -%s", spec.name)
	default:
		p.note(spec, rest[0])
		return rest[1:], nil
	}
	return rest, nil
}

// note records an option, with its argument if it has one. One that may not repeat keeps its first place and name.
func (p *optionParser) note(spec *optionSpec, argument ...string) {
	to := spec.target
	if to.repeats || len(to.found) == 0 {
		f := &foundOption{name: "-" + spec.name}
		if to.found = append(to.found, f); to.array != "" {
			p.arrays[to.array] = append(p.arrays[to.array], f)
		}
	}
	f := to.found[len(to.found)-1]
	if f.argument = strings.Join(argument, ""); len(argument) > 0 && (!to.takes || to.mayLack || to.joined) {
		f.elements = []string{"-" + to.name + f.argument}
	} else {
		f.elements = append([]string{f.name}, argument...)
	}
}

func (p *optionParser) store(c *shell.Invocation) error {
	for name, found := range p.arrays {
		var elements []string
		for _, f := range found {
			elements = append(elements, f.elements...)
		}
		if p.keeps && found == nil {
			continue
		}
		if !shell.IsName(name) && p.named(name) == nil {
			return shell.Faultf("not an identifier: %s", name)
		}
		if err := c.SetValues(name, elements...); err != nil {
			return err
		}
	}
	var pairs []string
	for _, spec := range slices.Backward(p.specs) {
		var arguments strings.Builder
		for _, f := range spec.found {
			arguments.WriteString(f.argument)
		}
		if spec.found != nil {
			pairs = append(pairs, "-"+spec.name, arguments.String())
		}
	}
	if p.association == "" || p.keeps && pairs == nil {
		return nil
	}
	return setAssociation(c, p.association, pairs, p.keeps)
}

// setAssociation assigns keys and values in turn, to a variable that it makes an association if need be.
func setAssociation(c *shell.Invocation, name string, pairs []string, appending bool) error {
	if !shell.IsName(name) {
		return shell.Faultf("not an identifier: %s", name)
	}
	if err := c.Typeset(name, shell.Nearest, shell.Typing{On: shell.Associative}); err != nil {
		return err
	}
	elements := make([]shell.Element, len(pairs))
	for i, text := range pairs {
		elements[i].Value = text
	}
	return c.Named(name, shell.Nearest).SetArray(elements, appending)
}
