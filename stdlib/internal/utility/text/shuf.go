package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unsafe"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func shuf() *utility.Utility {
	return &utility.Utility{
		Name: "shuf", Effects: effect.ReadLocal | effect.WriteLocal,
		Flags: "e|echo i|input-range= n|head-count= o|output= r|repeat z|zero-terminated",
		Run:   runShuf,
		Exact: func(c *utility.Call) bool { return !c.Has("o") && c.Has("e", "i") },
		Touches: func(c *utility.Call) []utility.Target {
			if c.Has("e") {
				return utility.Targets(effect.WriteLocal, c.Values("o")...)
			}
			return readsAndWritesOutput(c)
		},
	}
}

// A population is what shuf draws from: so many items, each of which can be appended.
type population struct {
	size   uint64
	append func(out []byte, i uint64) []byte
}

func runShuf(c *utility.Call) error {
	wanted := uint64(math.MaxUint64)
	for _, text := range c.Values("n") {
		n, ok := parseCount(text)
		if !ok {
			return fmt.Errorf("invalid line count: %s", c.QuoteValue(text))
		}
		wanted = min(wanted, uint64(n))
	}
	items, err := populate(c)
	if err != nil {
		return err
	}
	var seed [32]byte
	if err := c.Host.Random(seed[:]); err != nil {
		return err
	}
	random := rand.New(rand.NewChaCha8(seed))
	draw := func(uint64) uint64 { return random.Uint64N(items.size) }
	if !c.Has("r") {
		wanted = min(wanted, items.size)
		draw, err = drawOnce(c, random, items.size, wanted)
	} else if items.size == 0 && wanted > 0 {
		err = errors.New("no lines to repeat")
	}
	if err != nil {
		return err
	}
	return withOutput(c, c.Values("o"), "", func(w *bufio.Writer) (err error) {
		end := lineEnd(c)
		for i := uint64(0); i < wanted && err == nil; i++ {
			err = write(w, append(items.append(w.AvailableBuffer(), draw(i)), end))
		}
		return err
	})
}

// drawOnce gives the steps of a Fisher-Yates shuffle. A few of very many are drawn without listing them all.
func drawOnce(c *utility.Call, random *rand.Rand, size, wanted uint64) (draw func(i uint64) uint64, err error) {
	const sparse, bytesPerItem = 8, 8
	if err := c.Budget.Reserve(int(min(float64(size), float64(wanted)*sparse, math.MaxInt32) * bytesPerItem)); err != nil {
		return nil, err
	}
	if wanted >= size/sparse {
		order := random.Perm(int(size))
		return func(i uint64) uint64 { return uint64(order[i]) }, nil
	}
	moved := map[uint64]uint64{} // by how much the item at each place differs from the place
	return func(i uint64) uint64 {
		j := i + random.Uint64N(size-i)
		drawn := j + moved[j]
		moved[j] = i + moved[i] - j
		return drawn
	}, nil
}

func populate(c *utility.Call) (population, error) {
	switch {
	case len(c.Values("i")) > 1:
		return population{}, errors.New("multiple -i options specified")
	case c.Has("e") && c.Has("i"):
		return population{}, utility.Usage("cannot combine -e and -i options")
	case c.Has("e"):
		return populationOf(c.Operands), nil
	case c.Has("i"):
		return parseInputRange(c)
	}
	if err := wantOperands(c, 0, 1); err != nil {
		return population{}, err
	}
	name, end := operandsOrStdin(c)[0], []byte{lineEnd(c)}
	text, err := c.ReadFile(name)
	if err != nil {
		return population{}, fmt.Errorf("%s: %w", c.QuoteIfNeeded(name), err)
	}
	if err := c.Budget.Reserve(bytes.Count(text, end) * int(unsafe.Sizeof(text))); err != nil {
		return population{}, err
	}
	lines := bytes.Split(terminate(text, end[0]), end)
	return populationOf(lines[:len(lines)-1]), nil
}

func populationOf[T string | []byte](items []T) population {
	return population{uint64(len(items)), func(out []byte, i uint64) []byte { return append(out, items[i]...) }}
}

func parseInputRange(c *utility.Call) (population, error) {
	first, last, _ := strings.Cut(c.Value("i"), "-")
	low, lowErr := strconv.ParseUint(strings.TrimLeft(first, " \t+"), 10, 64)
	high, highErr := strconv.ParseUint(strings.TrimLeft(last, " \t+"), 10, 64)
	size := high - low + 1
	if lowErr != nil || highErr != nil || low > high != (size == 0) {
		return population{}, fmt.Errorf("invalid input range: %s", c.QuoteValue(c.Value("i")))
	}
	return population{size, func(out []byte, i uint64) []byte { return strconv.AppendUint(out, low+i, 10) }}, wantOperands(c, 0, 0)
}
