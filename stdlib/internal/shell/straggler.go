package shell

import (
	"slices"
	"sync"

	"github.com/ish-lang/ish/internal/host"
)

// A subshell in the background would die with the process, so the first shell waits for it before it ends.
// But most come down to one last program, as in `cd app && server &` or `<(tail -f log)`. That can carry on alone.

// straggle has the first shell wait for this one, until the result is called.
func (p *Proc) straggle() (letGo func()) {
	p.running.Add(1)
	p.letGo = sync.OnceFunc(p.running.Done)
	return p.letGo
}

// isEnding reports whether this is a straggler with nothing to do after the command in progress.
func (p *Proc) isEnding() bool {
	for _, name := range []string{"EXIT", "ERR", "RETURN"} {
		if p.traps.actions[name] != "" {
			return false
		}
	}
	return p.letGo != nil && p.Thread.IsEnding(p.bodies)
}

// await waits for a program. If that is a straggler's last act, the script may end meanwhile and leave it running.
func (p *Proc) await(process *host.Process) (host.Exit, error) {
	if h := p.Host; p.isEnding() && process.SelfReliant() && !slices.ContainsFunc(p.fds, (*Descriptor).isTended) {
		p.leavable.Store(process, func() error { return h.Disown(process) })
		defer p.leavable.Delete(process)
		p.letGo()
	}
	return p.Host.Wait(process)
}

func (p *Proc) awaitStragglers() error {
	done := make(chan struct{})
	go func() {
		p.running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-p.Host.Budget().Context().Done():
		return p.Host.Budget().Err()
	}
	if failure := p.failure.Load(); failure != nil {
		return *failure
	}
	for _, disown := range p.leavable.Range {
		_ = disown.(func() error)() // it fails for one that has just ended, or been killed
	}
	return nil
}
