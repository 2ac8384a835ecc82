package engine

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A Block is a script block, the body of a function, or a script.
type Block struct {
	ps.Extended
	signature                  *signature
	begin, process, end, clean value.Value // Functions, or null

	root    *Scope // of the module that made it; nil if it runs wherever it is called
	file    string
	text    string
	source  string // of a function: a script block that does the same
	aliases []string
	impact  string

	translated bool // at run time, so that it binds its own parameters with pwsh.param
	isFile     bool // exit ends it
}

var noParameters signature

func (r *Runspace) plainBlock(fn value.Value) *Block {
	return &Block{signature: &noParameters, end: fn, root: r.scope.root, file: r.file}
}

// Type implements [ps.Typed].
func (*Block) Type() *ps.Type { return ps.BlockType }

func (b *Block) String() string { return b.text }

// Parameters lists those that it declares.
func (b *Block) Parameters() []*Parameter { return b.signature.params }

func (b *Block) isPlain() bool {
	return len(b.signature.params) == 0 && !b.signature.advanced && !b.translated && b.begin.IsNull() && b.process.IsNull() && b.clean.IsNull()
}

// CallFunction implements [ps.Runspace].
func (r *Runspace) CallFunction(c *ps.Context, fn value.Value, how ps.Invocation, out func(ps.Value) error) error {
	return r.plainBlock(fn).Invoke(c, how, out)
}

// Invoke implements [ps.Block].
func (b *Block) Invoke(c *ps.Context, how ps.Invocation, out func(ps.Value) error) error {
	r := c.Runspace.(*Runspace)
	f := *r.frame
	f.out, f.terminal = out, false
	if how.HasItem {
		f.item = how.Item
	}
	if how.This != nil {
		f.this = how.This
	}
	if !b.isPlain() {
		call := r.newCall(r.own.Thread.Location())
		call.Context, call.frame, call.dotted, call.current = c, &f, !how.NewScope, f.item
		return call.runAlone(b, positionals(how.Args), nil)
	}
	if err := r.enter(&f, b, !how.NewScope); err != nil {
		return err
	}
	if f.args = nil; len(how.Args) > 0 {
		f.args = ps.NewArray(how.Args...)
	}
	return r.within(&f, func() error { return r.callBody(b, b.end) })
}

// maxDepth is how deeply script blocks may call one another: a little less than the VM allows, so that a script can catch the failure.
const maxDepth = 9000

// enter makes f a frame for the code of a block.
func (r *Runspace) enter(f *frame, b *Block, dotted bool) error {
	if f.depth++; f.depth > maxDepth {
		return Failure(automation+"ScriptCallDepthException", "CallDepthOverflow", "InvalidOperation", "The script failed due to call depth overflow.")
	}
	if f.file = b.file; dotted {
		f.scope = r.scopeUnder(b.root)
	} else if f.scope = r.childScope(b.root); b.isFile {
		f.scope.script = f.scope
	}
	return nil
}

// Compile translates source text into a script block.
func (r *Runspace) Compile(text string) (*Block, error) { return r.compile("<script block>", text) }

func (r *Runspace) compile(name, text string) (*Block, error) {
	if err := r.own.Budget.Work(host.CompileSteps(text)); err != nil {
		return nil, err
	}
	return r.translate(name, text)
}

func (r *Runspace) translate(name, text string) (*Block, error) {
	main, err := r.translator.Compile(builtin.ShellCode{Name: name, Text: text, Pwsh: true})
	if err != nil {
		return nil, err
	}
	return &Block{signature: &noParameters, end: main, text: text, source: text, translated: true}, nil
}

// ReadData gives the hashtable in the text of a data file. Nothing but constants may be in it.
func (r *Runspace) ReadData(c *ps.Context, name, text string) (ps.Value, error) {
	main, err := builtin.Compile(r.translator, builtin.ShellCode{Name: name, Text: text, Pwsh: true, Form: builtin.DataFile}, r.own.Budget)
	if err != nil {
		return nil, err
	}
	return ps.Output(c, &Block{signature: &noParameters, end: main, translated: true}, ps.Invocation{NewScope: true})
}

// closure gives a copy of the block that has its own copy of the current scope's variables.
func (r *Runspace) closure(b *Block) *Block {
	closed := *b
	closed.root = newRoot(r.global)
	for _, v := range r.scope.variables {
		if !v.Constant {
			captured := *v
			closed.root.Define(&captured)
		}
	}
	return &closed
}

func (r *Runspace) asBlock(v ps.Value) (*Block, bool) {
	if plain, ok := v.(ps.Function); ok {
		return r.plainBlock(plain.Fn), true
	}
	b, ok := v.(*Block)
	return b, ok
}

func runspaceOf(c *ps.Context) *Runspace { return c.Runspace.(*Runspace) }

func defineBlock() {
	t := ps.BlockType
	t.StaticMethod("Create", 1, 1, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
		return runspaceOf(c).Compile(runspaceOf(c).text(args[0]))
	}).Effects = AnyCommand
	t.Method("GetNewClosure", 0, 0, func(c *ps.Context, self ps.Value, _ []ps.Value) (ps.Value, error) {
		b, _ := runspaceOf(c).asBlock(self)
		return runspaceOf(c).closure(b), nil
	})
	t.Method("InvokeReturnAsIs", 0, -1, func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
		items, err := invokeAsMethod(c, "InvokeReturnAsIs", self, args)
		return ps.Collapse(items.Items), err
	})
	t.Method("Invoke", 0, -1, func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
		return invokeAsMethod(c, "Invoke", self, args)
	})
	t.Method("InvokeWithContext", 2, -1, invokeWithContext)
	t.Property("File", func(c *ps.Context, self ps.Value) (ps.Value, error) {
		b, _ := runspaceOf(c).asBlock(self)
		return ps.TextOrNull(b.file), nil
	})
}

// invokeAsMethod wraps what the block throws, as any method's exception is.
func invokeAsMethod(c *ps.Context, method string, block ps.Value, args []ps.Value) (*ps.Array, error) {
	count := len(args)
	if count == 1 && ps.TypeOf(args[0]) == ps.ArrayOf(ps.ObjectType) {
		args = ps.Items(args[0])
	}
	results := &ps.Array{Of: ps.Instance(ps.ResultsType, ps.PSObjectType)}
	err := block.(ps.Block).Invoke(c, ps.Invocation{Args: args, NewScope: true}, ps.Collector(c, &results.Items))
	if cause := ps.RecordOf(err); cause != nil {
		err = causedBy(cause, Failure(automation+"MethodInvocationException", cause.Exception.Type().ShortName(), "NotSpecified",
			`Exception calling "%s" with "%d" argument(s): "%s"`, method, count, cause.Message()))
	}
	return results, err
}

// invokeWithContext takes a table of functions, a list of variables, and then arguments.
func invokeWithContext(c *ps.Context, self ps.Value, args []ps.Value) (results ps.Value, err error) {
	r := runspaceOf(c)
	b, _ := r.asBlock(self)
	f := *r.frame
	f.scope = r.childScope(b.root)
	err = r.within(&f, func() error {
		if functions, ok := args[0].(*ps.Table); ok {
			for name, body := range functions.All() {
				if err := r.DefineFunction(r.text(name), body); err != nil {
					return err
				}
			}
		}
		for _, variable := range ps.Items(args[1]) {
			name, _ := ps.Get(c, variable, "Name")
			v, _ := ps.Get(c, variable, "Value")
			if err := r.SetVariable(r.text(name), v); err != nil {
				return err
			}
		}
		results, err = invokeAsMethod(c, "InvokeWithContext", b, args[2:])
		return err
	})
	return results, err
}
