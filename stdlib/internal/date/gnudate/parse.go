package gnudate

import (
	"cmp"
	"strings"
	"time"
)

// Parse reads the text of date -d, such as "2024-03-01 12:00 UTC", "last friday", "@0" or "2 days ago".
// What the text leaves out is taken from now, whose zone the result has.
func Parse(text string, now time.Time) (time.Time, bool) {
	tokens, ok := tokenize(text)
	if len(tokens) == 2 && tokens[0].text == "@" && tokens[1].digits > 0 {
		return time.Unix(int64(tokens[1].value), int64(tokens[1].nanos)).In(now.Location()), true
	}
	p := parser{tokens: tokens, now: now, year: now.Year(), month: int(now.Month()), day: now.Day()}
	for ok && len(p.tokens) > 0 {
		ok = p.item()
	}
	if !ok || max(p.dates, p.clocks, p.zones, p.weekdays) > 1 {
		return time.Time{}, false
	}
	return p.moment()
}

// A parser gathers the items of a date, which may come in any order.
type parser struct {
	tokens []token
	now    time.Time

	dates, clocks, zones, weekdays, shifts int // how many of each were seen
	hasYear                                bool

	year, month, day            int
	hour, minute, second, nanos int
	minutesEast                 int
	weekday                     time.Weekday
	ordinal                     int
	shift                       shift
}

func (p *parser) peek(i int) token {
	if i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{}
}

func (p *parser) next() token {
	t := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *parser) skip(text string) bool {
	found := p.peek(0).text == text
	if found {
		p.next()
	}
	return found
}

func (p *parser) isUnit(i int) bool {
	_, ok := unitNamed(p.peek(i).text)
	return ok
}

func (p *parser) item() bool {
	if p.isUnit(0) {
		return p.relative(token{value: 1})
	}
	t := p.next()
	if n, ok := ordinalNamed(t.text); ok {
		return p.relative(token{value: n}) || p.dayOfWeek(p.next().text, n)
	}
	if t.digits == 0 {
		return p.word(t.text)
	}
	following := p.peek(0)
	switch _, isWeekday := weekdayNamed(following.text); {
	case p.isUnit(0), t.sign != 0, t.nanos != 0:
		return p.relative(t)
	case following.text == ":", following.text == "am", following.text == "pm":
		return p.clock(t)
	case isWeekday:
		return p.dayOfWeek(p.next().text, t.value)
	case following.text == "/":
		return p.slashed(t)
	case monthNamed(following.text) > 0:
		p.setDate(monthNamed(p.next().text), t.value)
		if p.peek(0).digits > 0 && p.peek(1).text != ":" && !p.isUnit(1) {
			p.setYear(p.next())
		}
	case following.sign < 0 && p.peek(1).sign < 0:
		p.setYear(t)
		p.setDate(-p.next().value, -p.next().value)
		return !p.skip("t") || p.clock(p.next())
	default:
		p.bareNumber(t)
	}
	return true
}

func (p *parser) word(word string) bool {
	switch word {
	case "tomorrow":
		p.shift.days++
	case "yesterday":
		p.shift.days--
	case "today", "now":
	default:
		return p.dayOfWeek(word, 0) || p.monthFirst(monthNamed(word)) || p.zone(word)
	}
	p.shifts++
	return true
}

func (p *parser) dayOfWeek(word string, ordinal int) bool {
	day, ok := weekdayNamed(word)
	if ok {
		p.weekdays, p.weekday, p.ordinal = p.weekdays+1, day, ordinal
		p.skip(",")
	}
	return ok
}

func (p *parser) setDate(month, day int) { p.dates, p.month, p.day = p.dates+1, month, day }

func (p *parser) setYear(t token) {
	if p.hasYear, p.year = true, max(t.value, -t.value); t.digits == 2 {
		p.year = 1969 + (p.year+31)%100
	}
}

func (p *parser) monthFirst(month int) bool {
	if month == 0 || p.peek(0).digits == 0 {
		return false
	}
	day := p.next()
	if p.setDate(month, max(day.value, -day.value)); day.sign < 0 || p.skip(",") {
		year := p.next()
		p.setYear(year)
		return year.digits > 0
	}
	return true
}

// slashed reads m/d, m/d/y or yyyy/m/d.
func (p *parser) slashed(first token) bool {
	p.next()
	second := p.next()
	if !p.skip("/") {
		p.setDate(first.value, second.value)
		return second.isUnsigned()
	}
	third := p.next()
	if first.digits >= 4 {
		first, second, third = second, third, first
	}
	p.setDate(first.value, second.value)
	p.setYear(third)
	return third.isUnsigned()
}

// bareNumber reads a year, yyyymmdd or hhmm, by what has come before.
func (p *parser) bareNumber(t token) {
	switch {
	case p.dates > 0 && !p.hasYear && p.shifts == 0 && (p.clocks > 0 || t.digits > 2):
		p.setYear(t)
	case t.digits > 4:
		p.setYear(token{value: t.value / 10000, digits: t.digits - 4})
		p.setDate(t.value/100%100, t.value%100)
	case t.digits > 2:
		p.clocks, p.hour, p.minute = p.clocks+1, t.value/100, t.value%100
	default:
		p.clocks, p.hour = p.clocks+1, t.value
	}
}

func (p *parser) clock(hour token) bool {
	p.clocks++
	parts := [3]token{hour}
	for i := range parts {
		if i > 0 && p.skip(":") {
			parts[i] = p.next()
		} else if i > 0 {
			break
		}
		if !parts[i].isUnsigned() {
			return false
		}
	}
	p.hour, p.minute, p.second, p.nanos = parts[0].value, parts[1].value, parts[2].value, parts[2].nanos
	switch half := p.peek(0).text; {
	case p.skip("am"), p.skip("pm"):
		if p.hour %= 12; half == "pm" {
			p.hour += 12
		}
		return 1 <= hour.value && hour.value <= 12
	case p.peek(0).sign != 0: // even in "10:00 +1 day", as GNU has it
		p.zones++
		return p.offset()
	}
	return true
}

func (p *parser) zone(word string) bool {
	minutes, ok := zoneNamed(word)
	if name, seconds := p.now.Zone(); !ok && strings.EqualFold(name, word) {
		minutes, ok = seconds/60, true
	}
	if p.zones, p.minutesEast = p.zones+1, minutes; p.peek(0).sign != 0 && !p.isUnit(1) {
		return ok && p.offset()
	}
	return ok
}

func (p *parser) offset() bool {
	t := p.next()
	hours, minutes := t.value*t.sign, 0
	if p.skip(":") {
		minutes = p.next().value
	} else if t.digits > 2 {
		hours, minutes = hours/100, hours%100
	}
	p.minutesEast += t.sign * (hours*60 + minutes)
	return hours*60+minutes <= 24*60
}

func (p *parser) relative(count token) bool {
	unit, ok := unitNamed(p.peek(0).text)
	if !ok || count.nanos != 0 && unit.seconds != 1 {
		return false
	}
	if p.next(); p.skip("ago") {
		count.value, count.nanos = -count.value, -count.nanos
	} else {
		p.skip("hence")
	}
	p.shifts++
	p.shift.months += count.value * unit.months
	p.shift.days += count.value * unit.days
	p.shift.seconds += count.value * unit.seconds
	p.shift.nanos += count.nanos
	return true
}

func (p *parser) moment() (time.Time, bool) {
	zone := p.now.Location()
	if p.zones > 0 {
		zone = time.FixedZone("", p.minutesEast*60)
	}
	if p.shifts > 0 && cmp.Or(p.clocks, p.dates, p.weekdays) == 0 {
		p.hour, p.minute, p.second = p.now.Clock()
		p.nanos = p.now.Nanosecond()
	}
	t := time.Date(p.year, time.Month(p.month), p.day, p.hour, p.minute, p.second, p.nanos, zone)
	if int(t.Month()) != p.month || t.Day() != p.day || t.Hour() != p.hour || t.Minute() != p.minute {
		return time.Time{}, false // no such day, or the clocks skipped that time
	}
	if p.weekdays > 0 && p.dates == 0 {
		ahead := int(p.weekday-t.Weekday()+7) % 7
		if p.ordinal > 0 && ahead > 0 {
			ahead -= 7
		}
		t = t.AddDate(0, 0, ahead+7*p.ordinal)
	}
	if p.shift.months != 0 || p.shift.days != 0 {
		t = t.AddDate(0, p.shift.months, p.shift.days)
	}
	return time.Unix(t.Unix()+int64(p.shift.seconds), int64(t.Nanosecond()+p.shift.nanos)).In(p.now.Location()), true
}
