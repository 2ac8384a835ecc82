package host

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// Go has one heap, and cannot say whose an object is. So a run's memory is what the live heap has grown by
// while it ran. Where several runs share that growth, one is stopped only if it has itself asked for a good part
// of its limit, or if the growth is more than all of them may have.

// WholeHeap is what a session holds if it has the process to itself.
const WholeHeap = 1 << 62

// allocating counts the runs in this process that have asked for enough memory to look at the heap.
var allocating atomic.Int64

// A share is a run's part of the heap.
type share struct {
	mu      sync.Mutex
	held    int64 // by its session, before it began
	asked   int64 // garbage included
	others  int64 // the live heap that is not its own, once it has asked
	grown   int64 // the most that it has been seen to have
	counted bool  // it is among the allocating
}

// overflows adds to what the run has asked for, and reports whether it would pass its limit with pending more bytes.
func (s *share) overflows(asked, pending, limit int64) bool {
	live, total := heapSize()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.asked == 0 {
		s.others, s.counted = max(live-s.held, 0), true
		allocating.Add(1)
	}
	s.asked += asked
	s.others = min(s.others, live)
	s.grown = max(s.grown, total+pending-s.others)
	if s.asked+s.held < limit/4 {
		limit *= max(allocating.Load(), 1)
	}
	// The margin keeps a heap that is just under the limit from being collected without end.
	if room := s.others + limit - pending; live <= room && total <= room+limit/4 {
		return false
	}
	runtime.GC()
	live, _ = heapSize()
	return live+pending > s.others+limit
}

func (s *share) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.counted {
		s.counted = false
		allocating.Add(-1)
	}
}

// Inherit counts against the limit the bytes that the session holds from earlier runs. Call it before the run starts.
func (b *Budget) Inherit(held int64) { b.heap.held = held }

// Held estimates what the session holds now that the run is over.
func (b *Budget) Held() int64 {
	s := &b.heap
	s.leave()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.asked == 0 || s.held == WholeHeap {
		return s.held
	}
	if s.grown > b.limits.Memory/4 { // or else the next run would take this one's garbage for another's
		runtime.GC()
	}
	live, _ := heapSize()
	return min(max(live-s.others, 0), s.held+s.asked)
}

// heapSize gives the bytes that survived the last collection, and those in use now, garbage included.
func heapSize() (live, total int64) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
}
