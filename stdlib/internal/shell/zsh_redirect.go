package shell

import (
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/host"
)

// redirectZsh applies redirections. Under MULTIOS, output goes to every target that a command gives
// a descriptor, and input comes from each in turn.
func (p *Proc) redirectZsh(redirects []Redirect, u *undo) error {
	directions := map[int]byte{} // of the descriptors so far
	for _, r := range redirects {
		targets := []string{r.Target}
		if r.Unclear && len(r.Fields) > 1 && p.Options.Has(Multios) {
			targets, r.Unclear = r.Fields, false
		}
		for _, r.Target = range targets {
			if err := p.applyMultiple(p.spellOut(r), directions, u); err != nil {
				return err
			}
		}
	}
	return nil
}

// spellOut says which descriptors >& and <& mean, where their target is no number.
func (p *Proc) spellOut(r Redirect) Redirect {
	switch ends := p.Declared("COPROC").Values; {
	case r.Op != ">&" && r.Op != "<&":
	case r.Target == "p" && len(ends()) == 2:
		r.Target = ends()[strings.IndexByte("<>", r.Op[0])]
	case r.Op == ">&" && r.Variable == "" && strings.Trim(r.Target, "-0123456789") != "":
		r.Op = "&>"
	}
	return r
}

func (p *Proc) applyMultiple(r Redirect, directions map[int]byte, u *undo) error {
	fds, direction := []int{r.FD}, r.Op[0]
	if direction == '&' {
		fds, direction = append(fds, 2), '>'
	}
	if r.Variable != "" || r.Target == "-" && strings.HasSuffix(r.Op, "&") || !p.Options.Has(Multios) {
		delete(directions, r.FD)
		return p.applyZsh(r, u)
	}
	var earlier [2]*Descriptor
	for i, fd := range fds {
		if directions[fd] == direction {
			earlier[i] = p.descriptor(fd) // the undo keeps it open
		}
		directions[fd] = direction
	}
	err := p.applyZsh(r, u)
	for i, fd := range fds {
		if err == nil && earlier[i] != nil {
			var joined *Descriptor
			if joined, err = p.join(direction, earlier[i], p.descriptor(fd)); err == nil {
				*u = append(*u, saved{fd, p.swap(fd, joined)})
			}
		}
	}
	return err
}

// applyZsh applies one redirection under Zsh's rules for clobbering.
func (p *Proc) applyZsh(r Redirect, u *undo) error {
	op, forced := strings.CutSuffix(r.Op, "|")
	if r.Op = op; !p.Options.Has(NoClobber) {
		return p.apply(r, u)
	}
	if !forced && strings.HasSuffix(op, ">") && op != "<>" {
		info, err := p.Stat(r.Target)
		switch appends := strings.HasSuffix(op, ">>"); {
		case appends && err != nil && !p.Options.Has(AppendCreate):
			return OSFault(r.Target, err)
		case appends:
		case err != nil:
			return p.apply(r, u)
		case info.Mode().IsRegular() && !NamesDescriptor(r.Target) && (info.Size() > 0 || !p.Options.Has(ClobberEmpty)):
			return Faultf("file exists: %s", r.Target)
		}
	}
	p.Options.Turn(NoClobber, false)
	defer p.Options.Turn(NoClobber, true)
	return p.apply(r, u)
}

// join gives a pipe that feeds two descriptors, or that the two feed in turn.
func (p *Proc) join(direction byte, first, second *Descriptor) (*Descriptor, error) {
	p.detach() // the copying is this shell's work, even for a program in the background
	var files [2]*host.File
	for i, d := range []*Descriptor{first, second} {
		file, err := d.real(p.lasting)
		if err != nil {
			return nil, OSFault("multio failed", err)
		}
		files[i] = p.lasting.Use(file)
	}
	r, w, err := p.lasting.Pipe()
	if err != nil {
		return nil, OSFault("multio failed", err)
	}
	ours, theirs, to, from := r, w, io.Writer(w), io.MultiReader(files[0], files[1])
	if direction == '>' {
		ours, theirs, to, from = w, r, io.MultiWriter(files[0], files[1]), r
	}
	joined, copied := newDescriptor(ours), make(chan struct{})
	if joined.fed.Store(true); direction == '>' {
		joined.after = func() { <-copied }
	}
	first.retain()
	second.retain()
	go func() {
		defer close(copied)
		_, _ = io.Copy(to, from) // the command learns of a failure when its pipe closes
		_ = theirs.Close()
		first.release()
		second.release()
	}()
	return joined, nil
}

// nullCommand gives the words that redirections without a command stand for, or nil.
func (p *Proc) nullCommand(redirects []Redirect) ([]string, error) {
	name := p.Value("NULLCMD")
	switch reader := p.Value("READNULLCMD"); {
	case p.Options.Has(ShNullCmd):
		return nil, nil
	case name == "" || p.Options.Has(CshNullCmd):
		return nil, Faultf("redirection with no command")
	case len(redirects) == 1 && redirects[0].Op == "<" && reader != "" && (reader != "more" || p.FindProgram(reader, AnyCommand) != ""):
		name = reader
	}
	return []string{name}, nil
}

// SubstituteFile is =( … ). The file that it names has the output of a subshell, until the next command ends.
func (p *Proc) SubstituteFile(body Body) (string, error) {
	h := p.Host
	path, err := h.TempFile("", "zsh")
	if err != nil {
		return "", OSFault("process substitution failed", err)
	}
	holder := (&Descriptor{own: true, after: func() { _ = h.Remove(path) }}).retain() // the command may have moved it
	number := firstSubstitution + 1
	for p.IsOpen(number) {
		number++
	}
	p.swap(number, holder)
	p.unclaimed = append(p.unclaimed, number)
	output, err := p.open(path, host.ForWriting)
	if err != nil {
		return "", err
	}
	child, err := p.fork(body, false)
	if err != nil {
		output.release()
		return "", err
	}
	child.swap(1, output).release()
	_, err = child.run()
	p.rejoin()
	return path, err
}
