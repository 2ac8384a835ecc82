package pattern

import (
	"strconv"
	"sync"
	"testing"
)

func TestHitDoesNotAllocate(t *testing.T) {
	allocations := testing.AllocsPerRun(100, func() {
		if _, err := Compile(`\d+`); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("a hit made %v allocations", allocations)
	}
}

func TestCacheStaysBoundedAndRightUnderContention(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 3 * maxCached {
				expr := "x" + strconv.Itoa(i)
				if re, err := Compile(expr); err != nil || re.String() != expr {
					t.Errorf("Compile(%q) = %v, %v", expr, re, err)
				}
				if size := len(recent.Load().compiled); size > maxCached {
					t.Errorf("the cache holds %d patterns", size)
				}
			}
		})
	}
	group.Wait()
}
