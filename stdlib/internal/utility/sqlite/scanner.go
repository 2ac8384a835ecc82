package sqlite

import (
	"bytes"
	"regexp"
	"strings"
)

// A scanner tells where a statement ends.
type scanner struct {
	closer     string // of the quotation or comment that is open
	code       []byte // of the last statement, with neither
	inTrigger  bool
	statements []string
}

func (s *scanner) feed(line string) {
	for line != "" {
		if s.closer != "" {
			_, rest, closed := strings.Cut(line, s.closer)
			if line = rest; closed {
				s.closer = ""
			}
			continue
		}
		switch b := line[0]; {
		case strings.HasPrefix(line, "--"):
			line = " "
		case strings.HasPrefix(line, "/*"):
			s.closer, line = "*/", line[1:]
		case b == ';':
			s.statements, s.code = append(s.statements, string(s.code)), nil
		default:
			if i := strings.IndexByte("'\"`[", b); i >= 0 {
				s.closer = "'\"`]"[i : i+1]
			}
			s.code = append(s.code, b)
		}
		line = line[1:]
	}
	s.code = append(s.code, ' ')
}

func (s *scanner) endsWell() bool { return s.closer == "" && len(bytes.TrimSpace(s.code)) == 0 }

// isComplete knows that the body of a trigger has statements of its own.
func (s *scanner) isComplete(trigger *regexp.Regexp) bool {
	for _, statement := range s.statements {
		s.inTrigger = trigger.MatchString(statement) || s.inTrigger && !strings.EqualFold(strings.TrimSpace(statement), "end")
	}
	s.statements = s.statements[:0]
	return !s.inTrigger && s.endsWell()
}
