package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
)

// firstFreeDescriptor is where the search for a number starts when a script leaves the choice to the shell.
const firstFreeDescriptor = 10

// A Redirect changes one descriptor.
type Redirect struct {
	FD       int
	Variable string // as in {name}>file, where it has or gets the number
	Op       string // < > >> >| <> <& >& &> &>>, or <<< for Target itself as the input
	Target   string
	Unclear  bool     // the word gave no field, or several
	Fields   []string // those, if it is unclear
}

// ParseRedirect reads an operator with what may stand before it, such as 2>& or {fd}<.
func ParseRedirect(operator string) (Redirect, bool) {
	i := strings.IndexAny(operator, "<>&")
	if i < 0 {
		return Redirect{}, false
	}
	r, err := Redirect{Op: operator[i:], FD: 1}, error(nil)
	switch before := operator[:i]; {
	case strings.HasPrefix(before, "{"):
		r.Variable = strings.Trim(before, "{}")
	case before != "":
		r.FD, err = strconv.Atoi(before)
	case r.Op[0] == '<':
		r.FD = 0
	}
	return r, err == nil && slices.Contains([]string{"<", ">", ">>", ">|", "<>", "<&", ">&", "&>", "&>>", "<<<", ">>|", "&>|", "&>>|"}, r.Op)
}

// A saved descriptor is one that a redirection displaced.
type saved struct {
	fd int
	d  *Descriptor
}

type undo []saved

// redirect applies redirections in order. Even if one fails, the caller must restore or keep the result.
// It also takes charge of the process substitutions that were made for the command.
func (p *Proc) redirect(redirects []Redirect) (u undo, err error) {
	for _, fd := range p.unclaimed {
		u = append(u, saved{fd: fd})
	}
	if p.unclaimed = nil; p.zsh && len(redirects) > 0 {
		err = p.redirectZsh(redirects, &u)
		return u, err
	}
	for i := 0; i < len(redirects) && err == nil; i++ {
		err = p.apply(redirects[i], &u)
	}
	return u, err
}

func (p *Proc) restore(u undo) {
	for _, s := range slices.Backward(u) {
		p.swap(s.fd, s.d).release()
	}
}

func (p *Proc) apply(r Redirect, u *undo) error {
	put := func(fd int, d *Descriptor) { *u = append(*u, saved{fd, p.swap(fd, d)}) }
	source, moved := strings.CutSuffix(r.Target, "-")
	from, err := strconv.Atoi(source)
	duplicates := r.Op == "<&" || r.Op == ">&"
	if r.Op == ">&" && r.FD == 1 && r.Variable == "" && err != nil && r.Target != "-" {
		r.Op, duplicates = "&>", false
	}
	var d *Descriptor
	switch {
	case r.Unclear, duplicates && err != nil && r.Target != "-":
		return Faultf("%s: ambiguous redirect", r.Target)
	case !p.mayOpen(r.FD):
		return Faultf("%d: Bad file descriptor", r.FD)
	case r.Op == "<<<":
		d = (&Descriptor{unread: []byte(r.Target)}).retain()
	case !duplicates:
		if d, err = p.open(r.Target, p.openMode(r.Op)); err != nil {
			return err
		}
	case r.Target == "-":
	case from == r.FD && r.Variable == "":
		return nil
	case !p.IsOpen(from):
		return Faultf("%d: Bad file descriptor", from)
	default:
		if d = p.fds[from].retain(); moved {
			p.swap(from, nil).release()
		}
	}
	if r.Variable != "" {
		return p.applyNamed(r.Variable, d)
	}
	if put(r.FD, d); r.Op[0] == '&' {
		put(2, d.retain())
	}
	return nil
}

// applyNamed gives d a free number, which outlasts the command. With no d it closes the one that the variable has.
func (p *Proc) applyNamed(name string, d *Descriptor) error {
	ref, err := p.Locate(name)
	if err != nil {
		d.release()
		return err
	}
	if d != nil {
		fd := firstFreeDescriptor
		for p.IsOpen(fd) {
			fd++
		}
		if !p.mayOpen(fd) {
			d.release()
			return Faultf("redirection error: cannot duplicate fd: Too many open files")
		}
		p.swap(fd, d)
		return ref.Set(strconv.Itoa(fd))
	}
	text, _ := ref.Lookup()
	fd, err := strconv.Atoi(text)
	if err != nil {
		return Faultf("%s: ambiguous redirect", name)
	}
	if p.IsOpen(fd) {
		p.swap(fd, nil).release()
	}
	return nil
}

func (p *Proc) openMode(op string) host.OpenMode {
	switch op {
	case "<":
		return host.ForReading
	case "<>":
		return host.ForUpdating
	case ">>", "&>>", ">>|", "&>>|":
		return host.ForAppending
	}
	if op != ">|" && p.Options.Has(NoClobber) {
		return host.ForCreating
	}
	return host.ForWriting
}

func (p *Proc) open(path string, mode host.OpenMode) (*Descriptor, error) {
	fd, named := descriptorNamed(path)
	switch {
	case named && p.IsOpen(fd):
		return p.fds[fd].retain(), nil
	case named, path == "":
		return nil, Faultf("%s: No such file or directory", path)
	case strings.HasPrefix(path, "/dev/tcp/"), strings.HasPrefix(path, "/dev/udp/"):
		return nil, Faultf("%s: ish does not open sockets by redirection; use a program such as nc or curl", path)
	}
	if p.launch != nil || mode == host.ForCreating {
		info, err := p.Host.Stat(p.Abs(path))
		switch {
		case err != nil:
		case !info.Mode().IsRegular():
			if !strings.HasPrefix(path, "/dev/") {
				p.detach() // opening a FIFO waits for its other end
			}
			if mode == host.ForCreating {
				mode = host.ForWriting
			}
		case mode == host.ForCreating:
			return nil, Faultf("%s: cannot overwrite existing file", path)
		}
	}
	file, err := p.Host.OpenFile(p.Abs(path), mode, p.Umask)
	if err != nil {
		return nil, OSFault(path, err)
	}
	return newDescriptor(file), nil
}

// Redirect applies redirections until [Proc.Restore], and reports whether it could. If not, the command has failed.
func (p *Proc) Redirect(redirects []Redirect) (bool, error) {
	u, err := p.redirect(redirects)
	if err == nil {
		p.restores = append(p.restores, func() { p.restore(u) })
		return true, nil
	}
	err = p.settle("", err)
	if p.restore(u); err != nil {
		return false, err
	}
	return false, p.Conclude()
}

// Lenient starts a condition, which lasts until [Proc.Restore]. Within one, a failure is no error.
func (p *Proc) Lenient() {
	p.lenient++
	p.restores = append(p.restores, func() { p.lenient-- })
}

// Restore ends the latest [Proc.Redirect] or [Proc.Lenient], and reports whether there was one.
func (p *Proc) Restore() bool {
	last := len(p.restores) - 1
	if last >= 0 {
		p.restores[last]()
		p.restores = p.restores[:last]
	}
	return last >= 0
}
