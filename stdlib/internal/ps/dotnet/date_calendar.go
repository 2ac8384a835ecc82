package dotnet

import (
	"time"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineCalendar() {
	calendar := &ps.Type{Name: globalization + "GregorianCalendar"}
	enumeration(globalization+"CalendarWeekRule", false, "FirstDay", "FirstFullWeek", "FirstFourDayWeek")
	fixed(cultureType, "Calendar", single(calendar))
	query(calendar, "GetWeekOfYear(datetime, CalendarWeekRule, DayOfWeek)", func(_ singleton, a arguments) int {
		return weekOfYear(a[0].(DateTime).wall(), [...]int{1, 7, 4}[uint(a.enum(1))%3], time.Weekday(a.enum(2)))
	})

	weeks := staticClass(globalization + "ISOWeek")
	function(weeks, "GetWeekOfYear(datetime)", func(a arguments) int {
		_, week := a[0].(DateTime).wall().ISOWeek()
		return week
	})
	function(weeks, "GetYear(datetime)", func(a arguments) int {
		year, _ := a[0].(DateTime).wall().ISOWeek()
		return year
	})
}

// weekOfYear counts from the first week that has some days in the year. Those before it belong to the year before.
func weekOfYear(t time.Time, leastDays int, first time.Weekday) int {
	day := t.YearDay() - 1
	before := ((int(t.Weekday()-first)-day)%7 + 7) % 7 // days of the first week that are in the year before
	if 7-before < leastDays {
		before -= 7
	}
	if day+before < 0 {
		return weekOfYear(t.AddDate(0, 0, -t.YearDay()), leastDays, first)
	}
	return (day+before)/7 + 1
}
