package host

import "time"

// memoryInterval is how often the memory of a session's programs is added up.
const memoryInterval = 50 * time.Millisecond

// watchMemory ends the run if its programs together hold more than its limit, where the user has set one.
func (h *Handle) watchMemory() {
	b := h.budget
	if !h.host.ownsProcess || !b.boundsPrograms || b.watched.Swap(true) {
		return
	}
	go func() {
		ticker := time.NewTicker(memoryInterval)
		defer ticker.Stop()
		for {
			select {
			case <-b.root().Done():
				return
			case <-ticker.C:
			}
			var leaders []int
			for _, p := range append(h.host.children.all(), h.host.strays.all()...) {
				leaders = append(leaders, p.pid)
			}
			if len(leaders) > 0 && residentBelow(leaders) > b.limits.Memory {
				b.Abort(b.OutOfMemory())
			}
		}
	}()
}
