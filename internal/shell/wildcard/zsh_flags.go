package wildcard

import "strings"

// A mode is what globbing flags such as (#i) set.
type mode struct {
	flags     Flags
	foldLower bool // (#l)
	captures  bool // (#b)
	whole     bool // (#m)
	errors    int  // (#a)
}

// globFlags reads what follows "(#", and gives the assertion if it is one.
func (r *zshParser) globFlags() []term {
	switch {
	case r.take("s)"):
		return []term{{kind: startTerm}}
	case r.take("e)"):
		return []term{{kind: endTerm}}
	}
	for r.rest != "" {
		letter := r.rest[0]
		switch r.rest = r.rest[1:]; letter {
		case ')':
			return nil
		case 'i':
			r.flags, r.foldLower = r.flags|FoldCase, false
		case 'l', 'I':
			r.flags, r.foldLower = r.flags&^FoldCase, letter == 'l'
		case 'b', 'B':
			r.captures = letter == 'b'
		case 'm', 'M':
			r.whole = letter == 'm'
		case 'u':
			r.flags &^= Bytes
		case 'U':
			r.flags |= Bytes
		case 'q': // qualifiers are for globbing alone
			r.rest = r.rest[max(0, strings.IndexByte(r.rest, ')')):]
		case 'a':
			errs, given := r.number(0)
			if r.errors = int(min(errs, maxErrors)); !given || errs > maxErrors {
				r.fail(errBad)
			}
		default:
			r.fail(errBad)
		}
	}
	r.fail(errBad)
	return nil
}
