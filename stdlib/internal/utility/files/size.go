package files

import (
	"fmt"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const powers = "KMGTPE"

// A unit is how sizes are shown. They are always rounded up.
type unit struct {
	size   int64
	suffix string
	scales bool // size is the step from one prefix to the next
}

// unitFor reads -h, --si, -k, -m and --block-size.
func unitFor(c *utility.Call, usual int64) (unit, error) {
	u := unit{size: usual}
	for _, f := range c.Flags {
		switch {
		case f.Is("human-readable"):
			u = unit{size: 1024, scales: true}
		case f.Is("si"):
			u = unit{size: 1000, scales: true}
		case c.Name != "ls" && f.Is("k", "m", "bytes"):
			u = unit{size: map[string]int64{"k": 1 << 10, "m": 1 << 20, "b": 1}[f.Name]}
		case f.Is("block-size"):
			size, err := c.Size(f.Value)
			if err != nil || size == 0 {
				return u, fmt.Errorf("invalid --block-size argument '%s'", f.Value)
			}
			if u = (unit{size: size}); f.Value[0] > '9' {
				u.suffix = strings.Replace(strings.ToUpper(f.Value[:1])+f.Value[1:], "KB", "kB", 1)
			}
		}
	}
	return u, nil
}

func (u unit) format(bytes int64) string {
	if !u.scales {
		return strconv.FormatInt(divideUp(bytes, u.size), 10) + u.suffix
	}
	if bytes < u.size {
		return strconv.FormatInt(bytes, 10)
	}
	power, size := 0, u.size
	for ; divideUp(bytes, size) >= u.size; size *= u.size {
		power++
	}
	prefix := choose(u.size == 1000 && power == 0, "k", powers[power:power+1])
	if tenths := bytes/size*10 + int64(math.Ceil(float64(bytes%size)*10/float64(size))); tenths < 100 {
		return fmt.Sprintf("%d.%d%s", tenths/10, tenths%10, prefix)
	}
	return strconv.FormatInt(divideUp(bytes, size), 10) + prefix
}

func divideUp(n, by int64) int64 { return n/by + choose[int64](n%by > 0, 1, 0) }

// allocated gives the bytes that a file takes up on its disk.
func allocated(info fs.FileInfo) int64 { return 512 * host.InodeOf(info).Blocks }
