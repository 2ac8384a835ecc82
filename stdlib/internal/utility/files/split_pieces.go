package files

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// pieces are the files that split writes, one after another.
type pieces struct {
	*utility.Call
	input fs.FileInfo

	prefix, alphabet string
	number           int64
	length           int
	widens           bool // the suffixes never run out: yz is followed by zaaa

	file *host.File
	out  *bufio.Writer
}

// newPieces takes their count, if that is known.
func newPieces(c *utility.Call, prefix string, count int64) (*pieces, error) {
	const longestName = 255
	p := &pieces{Call: c, prefix: prefix, alphabet: "abcdefghijklmnopqrstuvwxyz", length: 2, out: bufio.NewWriterSize(nil, 64<<10)}
	kind := c.Last("d", "numeric-suffixes", "x", "hex-suffixes")
	if kind != "" {
		p.alphabet = "0123456789abcdef"[:choose(kind == "d" || kind == "numeric-suffixes", 10, 16)]
	}
	first := c.Value("numeric-suffixes") + c.Value("hex-suffixes")
	number, err := strconv.ParseUint(cmp.Or(first, "0"), len(p.alphabet), 62)
	if err != nil {
		return nil, utility.Usage("%s: invalid start value for numerical suffix", c.QuoteValue(first))
	}
	p.number, p.widens = int64(number), first == "" && count == 0 && !c.Has("a")
	needed := len(strconv.FormatInt(max(count-1, 0), len(p.alphabet)))
	if p.length = max(p.length, needed); c.Has("a") {
		if p.length, err = strconv.Atoi(c.Value("a")); err != nil || p.length < 1 || p.length > longestName {
			return nil, fmt.Errorf("invalid suffix length: %s", c.QuoteValue(c.Value("a")))
		} else if p.length < needed {
			return nil, fmt.Errorf("the suffix length needs to be at least %d", needed)
		}
	}
	if suffix := c.Value("additional-suffix"); strings.Contains(suffix, "/") {
		return nil, utility.Usage("invalid suffix %s, contains directory separator", c.QuoteValue(suffix))
	}
	return p, nil
}

func (p *pieces) nextName() (string, error) {
	suffix, rest, base := make([]byte, p.length), p.number, int64(len(p.alphabet))
	for i := p.length - 1; i >= 0; i-- {
		suffix[i], rest = p.alphabet[rest%base], rest/base
	}
	if p.widens && suffix[0] == p.alphabet[base-1] {
		p.prefix, p.length, p.number = p.prefix+string(suffix[:1]), p.length+1, 0
		return p.nextName()
	}
	if p.number++; rest > 0 {
		return "", errors.New("output file suffixes exhausted")
	}
	return p.prefix + string(suffix) + p.Value("additional-suffix"), nil
}

func (p *pieces) next() error {
	name, err := p.nextName()
	if err = cmp.Or(p.finish(), err); err != nil {
		return err
	}
	if p.input != nil && leadsTo(p.Call, name, p.input) {
		return fmt.Errorf("%s would overwrite input; aborting", p.Quote(name))
	}
	if p.Has("verbose") {
		p.Printf("creating file %s\n", p.Quote(name))
	}
	p.file, err = p.Host.OpenAs(name, host.ForWriting, newFileMode)
	p.out.Reset(p.file)
	return because(err, "%s", p.QuoteIfNeeded(name))
}

func (p *pieces) finish() error {
	f := p.file
	if p.file = nil; f == nil {
		return nil
	}
	return because(cmp.Or(p.out.Flush(), f.Close()), "%s", p.QuoteIfNeeded(f.Name()))
}
