package shparse

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A zshState is what of the shell's state bears on how it reads.
type zshState struct {
	aliases, global, suffix map[string]string
	noAliases, rcQuotes     bool
	added                   int // bytes of alias text so far
}

func newZshState(o Options) *zshState {
	own := func(m map[string]string) map[string]string { return maps.Collect(maps.All(m)) }
	return &zshState{
		aliases: own(o.Aliases), global: own(o.GlobalAliases), suffix: own(o.SuffixAliases),
		noAliases: o.NoAliases, rcQuotes: o.RCQuotes,
	}
}

// follow does to the state what those of the commands that surely run in this shell will do.
func (p *zshParser) follow(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		if stmt.Background {
			continue
		}
		switch c := stmt.Cmd.(type) {
		case *syntax.Block:
			p.follow(c.Stmts)
		case *syntax.BinaryCmd:
			if c.Op == syntax.AndStmt || c.Op == syntax.OrStmt {
				p.follow([]*syntax.Stmt{c.X})
			}
		case *syntax.FuncDecl:
			if c.Name == nil && c.Names == nil {
				p.follow([]*syntax.Stmt{c.Body})
			}
		case *syntax.CallExpr:
			p.followCall(c.Args)
		}
	}
}

func (p *zshParser) followCall(words []*syntax.Word) {
	if len(words) > 0 && words[0].Lit() == "builtin" {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	command := words[0].Lit()
	if !slices.Contains([]string{"alias", "unalias", "setopt", "unsetopt", "set"}, command) {
		return
	}
	var args []string
	for _, word := range words[1:] {
		arg, literal := constantText(word.Parts, false)
		args = append(args, choose(literal, arg, arg+computed))
	}
	switch command {
	case "alias", "unalias":
		p.state.changeAliases(command == "alias", args)
	case "set":
		for i := 0; i+1 < len(args) && (args[i] == "-o" || args[i] == "+o"); i += 2 {
			p.state.setOption(args[i+1], args[i] == "-o")
		}
	default:
		for _, arg := range args {
			p.state.setOption(arg, command == "setopt")
		}
	}
}

func (z *zshState) setOption(name string, on bool) {
	name, negated := strings.CutPrefix(strings.ToLower(strings.ReplaceAll(name, "_", "")), "no")
	switch name {
	case "aliases":
		z.noAliases = on == negated
	case "rcquotes":
		z.rcQuotes = on != negated
	}
}

func (z *zshState) changeAliases(define bool, args []string) {
	flags := 0
	for flags < len(args) && strings.HasPrefix(args[flags], "-") && (flags == 0 || args[flags-1] != "--") {
		flags++
	}
	table, shared := z.aliases, z.global // a name is in only one of the two
	switch {
	case hasFlag(args[:flags], 's'):
		table, shared = z.suffix, nil
	case hasFlag(args[:flags], 'g'):
		table, shared = shared, table
	}
	if !define && hasFlag(args[:flags], 'a') {
		clear(table)
		clear(shared)
	}
	for _, arg := range args[flags:] {
		name, text, assigns := strings.Cut(arg, "=")
		if assigns != define {
			continue
		}
		delete(table, name)
		delete(shared, name)
		if define && !strings.HasSuffix(text, computed) {
			table[name] = text
		}
	}
}

// constantText removes the quotes from a word, up to its first expansion if it has one.
func constantText(parts []syntax.WordPart, quoted bool) (text string, literal bool) {
	var b strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			for i := 0; i < len(part.Value); i++ {
				if part.Value[i] == '\\' && i+1 < len(part.Value) && (!quoted || oneOf(part.Value[i+1], "$`\"\\")) {
					i++
				}
				b.WriteByte(part.Value[i])
			}
		case *syntax.SglQuoted:
			if part.Dollar && strings.Contains(part.Value, `\`) {
				return b.String(), false
			}
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			inner, literal := constantText(part.Parts, true)
			if b.WriteString(inner); !literal {
				return b.String(), false
			}
		default:
			return b.String(), false
		}
	}
	return b.String(), true
}

// A zshInput tells the source apart from the alias text that has been put before it.
type zshInput struct {
	sourceEnd  int // the offset at which the source ends
	sourceLeft int // at most this much of the unread input is source
	expanding  []expansion
	partners   map[int]int // see matching
}

// alias puts the text of an alias in the place of the next word, if it names one.
func (p *zshParser) alias(commandPosition bool) bool {
	z := p.state
	if z.noAliases || len(z.aliases)+len(z.global)+len(z.suffix) == 0 {
		return false
	}
	for n := len(p.expanding); n > 0 && len(p.rest()) <= p.expanding[n-1].unread; n-- {
		commandPosition = commandPosition || p.expanding[n-1].endsInBlank
		p.expanding = p.expanding[:n-1]
	}
	length := p.bareLength()
	name, text, found := z.lookUp(string(p.rest()[:length]), commandPosition)
	switch {
	case !found || length == 0 || slices.ContainsFunc(p.expanding, func(e expansion) bool { return e.name == name }):
		return false
	case p.peek(length) == '(' && p.peek(length+1) == ')':
		p.refuse(p.here(), "defining function based on alias `"+name+"`", "write function "+name+" { … }")
		return false
	case p.peek(length) == '(':
		return false
	}
	if z.added += len(text) + 1; z.added > maxAliasText || len(p.expanding) >= maxNesting {
		p.refuse(p.here(), fmt.Sprintf("aliases expand to more than %d MiB or %d levels", maxAliasText>>20, maxNesting), "use functions")
		return false
	}
	p.next += length
	p.sourceLeft = min(p.sourceLeft, len(p.rest()))
	p.expanding = append(p.expanding, expansion{name, len(p.rest()), strings.HasSuffix(text, " ")})
	if !p.done() && !isSpace(p.peek(0)) {
		text += " "
	}
	for i := range len(text) {
		delete(p.partners, len(p.rest())+i+1)
	}
	p.unread(text)
	p.realign()
	return true
}

func (z *zshState) lookUp(word string, commandPosition bool) (name, text string, found bool) {
	if text, found = z.global[word]; found || !commandPosition {
		return word, text, found
	}
	if text, found = z.aliases[word]; found {
		return word, text, true
	}
	dot := strings.LastIndexByte(word, '.')
	if dot <= 0 || strings.Contains(word, "=") {
		return "", "", false
	}
	text, found = z.suffix[word[dot+1:]]
	return word[dot:], text + " " + word, found
}

// realign notes where in the source the text that comes next is from.
func (p *zshParser) realign() {
	origin := p.splices.origin(p.here())
	for n := len(p.splices); n > 0 && p.splices[n-1].at >= p.here(); n-- {
		p.splices = p.splices[:n-1]
	}
	p.sourceLeft = min(p.sourceLeft, len(p.rest()))
	spliced := len(p.rest()) - p.sourceLeft
	if spliced > 0 {
		p.splices = append(p.splices, shift{p.here(), origin, 0})
	}
	p.splices = append(p.splices, shift{p.here() + spliced, p.sourceEnd - p.sourceLeft, unbounded})
}

// instead skips n bytes of input, and has read read the given text in their place.
func (p *zshParser) instead(n int, text string, read func()) {
	input, next, outer, documents := p.input, p.next+n, p.zshInput, p.documents
	p.zshInput = zshInput{sourceEnd: p.splices.origin(p.here()) + len(text), sourceLeft: len(text)}
	p.input, p.next, p.documents = []byte(text), 0, nil
	p.realign()
	if read(); p.refusal != nil {
		if p.refusal.incomplete { // no further line could finish it
			p.refusal.incomplete, p.refusal.message = false, strings.Replace(p.refusal.message, "the file", "the text", 1)
		}
		return
	}
	p.input, p.next, p.zshInput, p.documents = input, next, outer, documents
	p.realign()
}
