package vm

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// maxWorkers bounds the threads of one batch, whatever the script asks for.
const maxWorkers = 1024

// A batch is one call of [thread.Parallel].
type batch struct {
	parent  *thread // it waits until the batch is done, so its state can be read
	fn      value.Value
	items   []value.Value
	results []value.Value
	taken   atomic.Int64

	mu       sync.Mutex
	failedAt atomic.Int64 // the earliest item that failed; later ones are not wanted
	failure  error
}

// A worker is the part of a thread that works on a batch.
type worker struct {
	*batch
	item  int64
	cells map[*value.Cell]*value.Cell // this item's copies of cells that were made elsewhere
}

// Parallel implements [builtin.Thread].
func (t *thread) Parallel(fn value.Value, items []value.Value, workers int) ([]value.Value, error) {
	if t.entries >= maxEntries {
		return nil, t.budget.TooDeep()
	}
	if err := t.budget.Reserve(len(items) * value.Size); err != nil {
		return nil, err
	}
	fn.Freeze()
	for _, shared := range [][]value.Value{items, t.globals} {
		for _, v := range shared {
			v.Freeze()
		}
	}
	b := &batch{parent: t, fn: fn, items: items, results: make([]value.Value, len(items))}
	b.failedAt.Store(int64(len(items)))
	switch {
	case t.worker != nil:
		workers = 1 // the cores are busy already, and recursion must not multiply threads
	case workers <= 0:
		workers = runtime.GOMAXPROCS(0)
	}
	var group sync.WaitGroup
	for range min(workers, len(items), maxWorkers) {
		group.Go(b.work)
	}
	group.Wait()
	return b.results, b.failure
}

func (b *batch) work() {
	t := newThread(b.parent.run, b.parent.budget)
	t.worker = &worker{batch: b}
	t.globals = slices.Clone(b.parent.globals)
	t.maxDepth = b.parent.maxDepth - len(b.parent.frames)
	t.entries = b.parent.entries + maxEntries/100 // a thread is much dearer than a Go frame
	t.id = t.workers.Add(1) << 32
	for {
		i := b.taken.Add(1) - 1
		if i >= b.failedAt.Load() {
			return
		}
		t.id++
		t.worker.item = i
		clear(t.worker.cells)
		if t.globalsChanged {
			copy(t.globals, b.parent.globals)
			t.globalsChanged = false
		}
		result, err := t.protect(b.fn, b.items[i:i+1])
		if err != nil {
			b.fail(i, err)
			return
		}
		result.Freeze()
		b.results[i] = result
	}
}

func (b *batch) fail(item int64, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if item >= b.failedAt.Load() {
		return
	}
	if diag.From(err).Code.Unwinding() != diag.Catchable {
		item = -1 // the whole run is ending
	}
	b.failedAt.Store(item)
	b.failure = err
}

func (w *worker) abandoned() bool {
	return w.item > w.failedAt.Load() || w.parent.worker != nil && w.parent.worker.abandoned()
}

func (t *thread) parent() *thread {
	if t.worker == nil {
		return nil
	}
	return t.worker.parent
}

// cell returns the cell that this thread uses in place of c.
func (t *thread) cell(c *value.Cell) *value.Cell {
	if t.worker == nil {
		c.Maker = t.id // a worker may have made it, but none is running now
	}
	if c.Maker == t.id {
		return c
	}
	if copied := t.worker.cells[c]; copied != nil {
		return copied
	}
	original := c
	for ancestor := t.parent(); ancestor.worker != nil && original == c; ancestor = ancestor.parent() {
		if copied := ancestor.worker.cells[c]; copied != nil {
			original = copied
		}
	}
	t.snapshots.Lock()
	original.Value.Freeze()
	t.snapshots.Unlock()
	if t.worker.cells == nil {
		t.worker.cells = map[*value.Cell]*value.Cell{}
	}
	t.worker.cells[c] = &value.Cell{Value: original.Value, Maker: t.id}
	return t.worker.cells[c]
}
