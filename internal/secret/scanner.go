package secret

import "bytes"

const (
	marker = "[REDACTED]"

	lookBehind = 256      // no matcher looks further back
	maxSample  = 256      // a candidate is judged by this many bytes, which keeps the time linear
	maxSecret  = 16 << 10 // and is followed this far
)

// A scanner copies text to out, without its secrets.
//
// A cheap filter finds the places worth a look, and there the matchers run.
// They read ahead only through peek, and never past a line break. If one reads
// past the end of the text its answer is void: the scan stops, and starts from
// the same place when there is more. So a stream is judged as the whole would be.
type scanner struct {
	*index
	text, out []byte

	next   int // where to look next
	sent   int // text before this has been copied or dropped
	hidden int // the end of the last secret
	key    keyState

	starved bool // a matcher has read past the end
	suspect int  // where the secret would start, if it is one
}

// A span is a secret's place in the text. The zero span is none.
type span struct{ start, end int }

// scan goes as far as can be decided, which is to the end if the text is final.
func (s *scanner) scan(final bool) {
	for ; s.skip() < len(s.text); s.next++ {
		s.starved, s.suspect = false, s.next
		key := s.key
		found := s.match(s.next)
		if s.starved && !final {
			s.key = key
			s.send(min(s.suspect, len(s.text)))
			return
		}
		if found.end > max(s.hidden, s.sent) {
			if found.start >= s.hidden {
				s.send(found.start)
				s.out = append(s.out, marker...)
			}
			s.sent, s.hidden = found.end, found.end
		}
	}
	s.send(len(s.text))
}

// skip advances to the next place where a matcher may succeed. It is the only code that sees every byte.
func (s *scanner) skip() int {
	i, text, starts := s.next, s.text, &s.starts
	if i < s.key.until {
		return i
	}
	for ; i+2 < len(text); i++ {
		if c := text[i]; c == ':' || c == '=' || starts[hash(c, text[i+1], text[i+2])] {
			break
		}
	}
	s.next = i
	return i
}

func (s *scanner) match(i int) span {
	found := s.matchKnown(i)
	if i < s.hidden || s.starved {
		return found // a known value may start inside another secret and outlast it
	}
	var other span
	if c := s.text[i]; c == ':' || c == '=' {
		if found.end > 0 {
			return found
		}
		if other = s.matchURLPassword(i); other.end == 0 {
			other = s.matchAssignment(i)
		}
		return other
	}
	if i < s.key.until {
		other = s.matchKeyLine(i)
	}
	if other.end == 0 {
		other = s.matchShape(i)
	}
	if found.end == 0 {
		return other
	}
	return span{found.start, max(found.end, other.end)}
}

func (s *scanner) matchKnown(i int) span {
	for _, value := range s.known[s.text[i]] {
		if s.hasPrefix(i, value) {
			return span{s.pastEscape(i), i + len(value)}
		}
	}
	return span{}
}

func (s *scanner) send(end int) {
	if end > s.sent {
		s.out = append(s.out, s.text[s.sent:end]...)
		s.sent = end
	}
}

// forget drops the text that no matcher will look at again.
func (s *scanner) forget() {
	n := s.next - lookBehind
	if n < lookBehind {
		return
	}
	s.text = s.text[:copy(s.text, s.text[n:])]
	s.next, s.sent, s.hidden, s.key.until = s.next-n, s.sent-n, max(s.hidden-n, 0), max(s.key.until-n, 0)
}

// peek gives the byte at i. Outside the text, that is a line break.
func (s *scanner) peek(i int) byte {
	if uint(i) < uint(len(s.text)) {
		return s.text[i]
	}
	s.starved = s.starved || i >= 0
	return '\n'
}

func (s *scanner) hasPrefix(i int, prefix string) bool {
	for j := range len(prefix) {
		if s.peek(i+j) != prefix[j] {
			return false
		}
	}
	return true
}

// run gives the end of the bytes of a class that start at i, taking at most limit of them.
func (s *scanner) run(i, limit int, class func(byte) bool) int {
	for limit += i; i < limit && class(s.peek(i)); {
		i++
	}
	return i
}

// runBack gives the start of the bytes of a class that end at i, taking at most limit of them.
func (s *scanner) runBack(i, limit int, class func(byte) bool) int {
	for limit = max(i-limit, 0); i > limit && class(s.text[i-1]); {
		i--
	}
	return i
}

func (s *scanner) isEscaped(i int) bool { return (i-s.runBack(i, 16, isBackslash))%2 == 1 }

// pastEscape gives the end of the JSON escape that i is in the middle of, or else i.
// Half an escape would spoil its string.
func (s *scanner) pastEscape(i int) int {
	if s.isEscaped(i) && isIn(s.text[i], `bfnrt"\/`) {
		return i + 1
	}
	for u := i; u > max(i-5, 0); u-- {
		if s.text[u] == 'u' && s.isEscaped(u) {
			return u + 5
		}
	}
	return i
}

// startsWord reports whether i follows no letter or digit, other than the end of \n, %3D or a colour.
func (s *scanner) startsWord(i int) bool {
	before := s.peek(i - 1)
	switch {
	case before == '\\':
		return !s.isEscaped(i) || !isIn(s.text[i], "bfnrtu")
	case !isAlnum(before):
		return true
	case s.peek(i-2) == '\\', s.peek(i-3) == '%', s.peek(i-6) == '\\' && s.peek(i-5) == 'u':
		return true
	}
	start := s.runBack(i-1, 24, func(c byte) bool { return isDigit(c) || c == ';' })
	return (before == 'm' || before == 'K') && s.peek(start-1) == '['
}

func (s *scanner) endsWith(i int, suffix string) bool {
	return bytes.HasSuffix(s.text[:i], []byte(suffix))
}
