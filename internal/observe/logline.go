package observe

import "strings"

// A logLine is a line without what a log collector put in front of it.
type logLine struct {
	raw     string
	service string
	body    string // what follows the service and the time, with its indentation
	level   logLevel
	formal  bool // it names its level as loggers do
	timed   bool
	logged  bool // it has a service, a time or a formal level
}

const (
	clockTime = `\d\d:\d\d:\d\d(?:[.,]\d+)?`
	dateTime  = `(?:\d{4}[-/]\d\d[-/]\d\d[T ]|(?:\w{3} )?\w{3} [ \d]\d |\d\d[-/ ]\w{3}[-/ ]\d{4}[: ])?` + clockTime + `(?:Z| ?[-+]\d\d:?\d\d| UTC)?`
)

var (
	composePrefix = pattern(`^([a-zA-Z][\w.-]*) +\|(?: |$)`)
	replicaName   = pattern(`[-_.]\d+$`)
	podPrefix     = pattern(`^\[pod/([^\] ]+)\](?: |$)`)
	buildKitStep  = pattern(`^#\d+ \d+\.\d+(?: |$)`)
	syslogPrefix  = pattern(`^(?:<\d+>)?(?:\w{3} [ \d]\d |\d{4}-\d\d-\d\dT)` + clockTime + `\S* [a-z][\w.-]* ([\w./@-]+\[\d+\]|kernel):(?: |$)`)
	timePrefix    = pattern(`^(?:\[?` + dateTime + `\]?|\[ *\d+\.\d{6}\])(?: std(?:out|err) [FP])?(?:\s|$)`)
	timeNearStart = pattern(`^\S.{0,60}?` + clockTime)
)

// readLogLine takes text apart. known reports whether a name has been seen as a service's.
func readLogLine(text string, known func(service string) bool) logLine {
	l := logLine{raw: text, body: text}
	if m := podPrefix().FindStringSubmatch(text); m != nil {
		l.service, l.body = m[1], text[len(m[0]):]
	} else if m := syslogPrefix().FindStringSubmatch(text); m != nil {
		l.service, _, _ = strings.Cut(m[1], "[")
		l.body, l.timed = text[len(m[0]):], true
	} else if m := composePrefix().FindStringSubmatch(text); m != nil {
		// The rows of a table look much the same.
		if body := text[len(m[0]):]; known(m[1]) || replicaName().MatchString(m[1]) || timeNearStart().MatchString(body) {
			l.service, l.body = m[1], body
		}
	} else {
		l.body = text[len(buildKitStep().FindString(text)):]
	}
	// A collector's time may stand before the program's own.
	for range 2 {
		if stamp := timePrefix().FindString(l.body); stamp != "" {
			l.body, l.timed = l.body[len(stamp):], true
		}
	}
	l.level, l.formal = levelOf(l.body)
	l.timed = l.timed || timeNearStart().MatchString(l.body)
	l.logged = l.timed || l.formal || l.service != ""
	return l
}
