package text

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func sort() *utility.Utility {
	return &utility.Utility{
		Name: "sort", Effects: effect.ReadLocal | effect.WriteLocal, Trouble: 2,
		Flags: "b|ignore-leading-blanks d|dictionary-order f|ignore-case g|general-numeric-sort h|human-numeric-sort " +
			"i|ignore-nonprinting M|month-sort n|numeric-sort R|random-sort r|reverse V|version-sort sort= " +
			"k|key= t|field-separator= s|stable u|unique m|merge c C check[=] o|output= z|zero-terminated " +
			"S|buffer-size= T|temporary-directory= parallel=",
		Run: runSort, Exact: sortIsExact, Touches: readsAndWritesOutput,
	}
}

func readsAndWritesOutput(c *utility.Call) []utility.Target {
	return append(utility.ReadsOperands(c), utility.Targets(effect.WriteLocal, c.Values("o")...)...)
}

// sortIsExact leaves large files to the system's sort, which can spill to disk.
func sortIsExact(c *utility.Call) bool {
	_, err := parseOrdering(c)
	return err == nil && c.IsC() && !c.Has("m", "S", "T", "parallel", "o") && isSmallInput(c)
}

// isSmallInput reports whether the input is not known to be large.
func isSmallInput(c *utility.Call) bool {
	const large = 64 << 20
	size := remaining(c.Stdin)
	for _, name := range c.Operands {
		if name == "-" || c.Host.Hides(name) {
			continue
		}
		if info, err := c.Host.Stat(name); err == nil {
			size += info.Size()
		}
	}
	return size < large
}

// A record places a line and its key. It holds no pointer, so that the collector can pass over millions.
type record struct {
	digest             uint64 // the part of the key that is being sorted on
	key, keyEnd        uint32
	line, afterLineEnd uint32
}

// A sorter holds all the lines, and for each a key whose bytes are in the order that the line should be.
type sorter struct {
	*ordering
	c          *utility.Call
	text, keys []byte
	records    []record
}

func (s *sorter) key(r record) []byte { return s.keys[r.key:r.keyEnd] }

func runSort(c *utility.Call) error {
	order, err := parseOrdering(c)
	switch {
	case err != nil:
		return err
	case c.Has("c", "C", "check"):
		return checkSorted(c, order)
	case len(slices.Compact(c.Values("o"))) > 1:
		return errors.New("multiple output files specified")
	}
	s := &sorter{ordering: order, c: c}
	var lineCounts []int
	for _, name := range operandsOrStdin(c) {
		start := len(s.text)
		if err := s.read(name); err != nil {
			return err
		}
		lineCounts = append(lineCounts, bytes.Count(s.text[start:], []byte{s.end}))
	}
	if err := s.index(); err != nil {
		return err
	}
	if c.Has("m") {
		err = s.merge(lineCounts)
	} else {
		err = s.sort()
	}
	if err != nil {
		return err
	}
	return withOutput(c, c.Values("o"), "open failed: ", s.print)
}

// withOutput calls produce with the last of some files, made anew, or else with standard output.
func withOutput(c *utility.Call, names []string, wording string, produce func(*bufio.Writer) error) error {
	if len(names) == 0 {
		return produce(c.Stdout.Writer)
	}
	name := names[len(names)-1]
	f, err := c.Host.Create(name)
	if err != nil {
		return fmt.Errorf("%s%s: %w", wording, c.QuoteIfNeeded(name), err)
	}
	w := bufio.NewWriterSize(f, blockSize)
	return cmp.Or(produce(w), w.Flush(), f.Close())
}

func (s *sorter) read(name string) error {
	in, err := s.c.Open(name)
	if err == nil {
		defer in.Close()
		s.text, err = appendAll(s.c, s.text, in)
		s.text = terminate(s.text, s.end)
	}
	return sortReadError(s.c, "cannot read", name, err)
}

func (s *sorter) index() (err error) {
	count := bytes.Count(s.text, []byte{s.end})
	if err := s.c.Budget.Reserve(count * int(unsafe.Sizeof(record{}))); err != nil {
		return err
	}
	s.records = make([]record, count)
	isPlain := len(s.fields) == 0 && !s.c.Has("m") // then a line is its own key
	if isPlain {
		s.keys = s.text
	}
	start := 0
	for i := range s.records {
		end := start + bytes.IndexByte(s.text[start:], s.end)
		key, keyEnd := start, end
		if !isPlain {
			key = len(s.keys)
			if s.keys, err = s.appendKey(s.c, s.keys, s.text[start:end]); err != nil {
				return err
			}
			keyEnd = len(s.keys)
		}
		if int64(max(keyEnd, end)) >= math.MaxUint32 {
			return errors.New("cannot sort 4 GB or more")
		}
		s.records[i] = record{key: uint32(key), keyEnd: uint32(keyEnd), line: uint32(start), afterLineEnd: uint32(end + 1)}
		start = end + 1
	}
	return nil
}

// sort orders the records by the first bytes of their keys, then each run that ties by the next bytes, and so on.
func (s *sorter) sort() error {
	type run struct {
		records []record
		depth   int
	}
	for pending := []run{{s.records, 0}}; len(pending) > 0; {
		records, depth := pending[len(pending)-1].records, pending[len(pending)-1].depth
		pending = pending[:len(pending)-1]
		if err := s.c.Budget.Step(1 + len(records)/64); err != nil {
			return err
		}
		for i, r := range records {
			records[i].digest = digest(s.key(r)[depth:])
		}
		sortByDigest(records)
		for n := 0; len(records) > 0; records = records[n:] {
			for n = 1; n < len(records) && records[n].digest == records[0].digest; {
				n++
			}
			switch {
			case n == 1:
			case byte(records[0].digest) > digestBytes:
				pending = append(pending, run{records[:n], depth + digestBytes})
			case len(s.fields) > 0 && s.isStable:
				slices.SortFunc(records[:n], func(a, b record) int { return cmp.Compare(a.line, b.line) })
			}
		}
	}
	if len(s.fields) == 0 && s.isReversed {
		slices.Reverse(s.records)
	}
	return nil
}

// merge interleaves the records of files, which have so many lines each.
func (s *sorter) merge(lineCounts []int) error {
	if err := s.c.Budget.Reserve(len(s.records) * int(unsafe.Sizeof(record{}))); err != nil {
		return err
	}
	var files [][]record
	rest := slices.Clone(s.records)
	for _, n := range lineCounts {
		files, rest = append(files, rest[:n]), rest[n:]
	}
	for i := range s.records {
		least := -1
		for j, f := range files {
			if len(f) > 0 && (least < 0 || bytes.Compare(s.key(f[0]), s.key(files[least][0])) < 0) {
				least = j
			}
		}
		s.records[i], files[least] = files[least][0], files[least][1:]
		if err := s.c.Budget.Step(len(files) / 64); err != nil {
			return err
		}
	}
	return nil
}

func (s *sorter) print(w *bufio.Writer) error {
	for i, r := range s.records {
		if s.isUnique && i > 0 && bytes.Equal(s.key(r), s.key(s.records[i-1])) {
			continue
		}
		if _, err := w.Write(s.text[r.line:r.afterLineEnd]); err != nil {
			return err
		}
	}
	return nil
}

func checkSorted(c *utility.Call, order *ordering) error {
	mode, err := c.Choose("--check", cmp.Or(c.Value("check"), "diagnose-first"), "quiet", "silent", "diagnose-first")
	switch {
	case err != nil:
		return err
	case c.Has("c") && c.Has("C"):
		return errors.New("options '-cC' are incompatible")
	case len(c.Operands) > 1:
		return fmt.Errorf("extra operand %s not allowed with -c", c.Quote(c.Operands[1]))
	case c.Has("o"):
		return errors.New("options '-co' are incompatible")
	}
	name := operandsOrStdin(c)[0]
	in, err := c.Open(name)
	if err != nil {
		return sortReadError(c, "open failed", name, err)
	}
	defer in.Close()
	var previous, key []byte
	lines := c.Lines(in, order.end)
	for number := 1; lines.Scan(); number++ {
		if key, err = order.appendKey(c, key[:0], lines.Bytes()); err != nil {
			return err
		}
		if sign := bytes.Compare(previous, key); sign > 0 || sign == 0 && order.isUnique {
			if c.Status = 1; !c.Has("C") && mode == "diagnose-first" {
				c.Warn("%s:%d: disorder: %s", name, number, lines.Bytes())
			}
			return nil
		}
		previous, key = key, previous
	}
	return sortReadError(c, "read failed", name, lines.Err())
}

func sortReadError(c *utility.Call, wording, name string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, host.EISDIR) {
		wording = "read failed"
	}
	return fmt.Errorf("%s: %s: %w", wording, c.QuoteIfNeeded(name), err)
}
