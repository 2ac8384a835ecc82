package process

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is how much garbage a small heap may gather between collections.
	headroom = 16 << 20
	// Go collects first at 4 MB times the percentage, so maxPercent gives an empty heap its headroom.
	minPercent, maxPercent = 100, 400
)

// PaceCollector makes collections rare while the heap is small, and leaves a large heap
// at Go's usual pace. It does nothing if the user has set GOGC.
func PaceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(maxPercent)
		repaceAfterCollection(maxPercent)
	}
}

func repaceAfterCollection(current int) {
	// An object with a pointer is allocated by itself, and so dies in the next collection.
	runtime.AddCleanup(new(*int), func(current int) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		percent := percentFor(live[0].Value.Uint64())
		if percent != current {
			debug.SetGCPercent(percent)
		}
		repaceAfterCollection(percent)
	}, current)
}

func percentFor(live uint64) int {
	return int(min(max(100*headroom/(live+1), minPercent), maxPercent))
}
