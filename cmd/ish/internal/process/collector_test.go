package process

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func awaitPercent(t *testing.T, want uint64) {
	t.Helper()
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); runtime.GC() {
		if metrics.Read(percent); percent[0].Value.Uint64() == want {
			return
		}
	}
	t.Fatalf("GOGC is %d, want %d", percent[0].Value.Uint64(), want)
}

func TestPaceFollowsTheLiveHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	PaceCollector()
	awaitPercent(t, maxPercent)
	large := make([]byte, 2*headroom)
	awaitPercent(t, minPercent)
	runtime.KeepAlive(large)
	awaitPercent(t, maxPercent)
}
