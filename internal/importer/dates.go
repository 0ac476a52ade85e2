package importer

import (
	"strconv"
	"strings"
	"time"
)

var (
	clock = pattern(`(?i)(?:[T\s,]|at|um)+(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*([ap]\.?m\.?)?\s*([a-z]{1,5})?\s*(?:([+-]\d\d?):?(\d\d)?)?$`)
	// numericDay has the year last, so day and month may be either way round.
	numericDay = pattern(`^(\d{1,2})([./-]) ?(\d{1,2})[./-] ?(\d{4})$`)
	dayLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Monday, January 2, 2006", "Mon, 2 Jan 2006",
	}
	// zoneHours holds the abbreviations that name one offset.
	zoneHours = map[string]int{
		"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "WEST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "EEST": 3,
		"SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3,
		"EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
	}
)

// parseDate reads a date with an optional time and zone, or a count of seconds,
// milliseconds or microseconds since 1970. Without a zone the time is local. It
// refuses a date whose day and month could be swapped, such as 01/02/2026.
func parseDate(text string) (moment time.Time, ok bool) {
	if len(text) > 80 {
		return time.Time{}, false
	}
	text = strings.Join(strings.Fields(text), " ")
	if moment, ok = parseCalendar(text); !ok {
		moment, ok = parseEpoch(text)
	}
	if !ok || moment.Year() < 1971 || moment.Year() > 2200 {
		return time.Time{}, false
	}
	return moment.UTC().Truncate(time.Millisecond), true
}

// parseCellDate also reads a spreadsheet's count of days.
func parseCellDate(text string) (time.Time, bool) {
	if days, err := strconv.ParseFloat(text, 64); err == nil && days > 30_000 && days < 80_000 {
		return time.Date(1899, 12, 30, 0, 0, int(days*86400+0.5), 0, time.Local).UTC(), true
	}
	return parseDate(text)
}

func parseEpoch(text string) (time.Time, bool) {
	switch number, err := strconv.ParseFloat(text, 64); {
	case err == nil && number > 1e8 && number < 1e11:
		return time.UnixMicro(int64(number * 1e6)), true
	case err == nil && number >= 1e11 && number < 1e14:
		return time.UnixMilli(int64(number)), true
	case err == nil && number >= 1e14 && number < 1e17:
		return time.UnixMicro(int64(number)), true
	}
	return time.Time{}, false
}

func parseCalendar(text string) (time.Time, bool) {
	parts := clock().FindStringSubmatch(text)
	if parts == nil {
		parts = make([]string, clock().NumSubexp()+1)
	}
	day, ok := parseDay(strings.TrimSuffix(text, parts[0]))
	number := func(i int) int { n, _ := strconv.Atoi(parts[i]); return n }
	hour := number(1)
	if half := strings.ToLower(parts[5]); half != "" {
		if hour %= 12; half[0] == 'p' {
			hour += 12
		}
	}
	zone := time.Local
	if hours, known := zoneHours[strings.ToUpper(parts[6])]; known || parts[7] != "" {
		minutes := number(8)
		if strings.HasPrefix(parts[7], "-") {
			minutes = -minutes
		}
		zone = time.FixedZone("", (hours+number(7))*3600+minutes*60)
	}
	millis, _ := strconv.Atoi((parts[4] + "000")[:3])
	return time.Date(day.Year(), day.Month(), day.Day(), hour, number(2), number(3), millis*1e6, zone), ok
}

func parseDay(text string) (time.Time, bool) {
	if parts := numericDay().FindStringSubmatch(text); parts != nil {
		dayFirst, err := time.Parse("2006-1-2", parts[4]+"-"+parts[3]+"-"+parts[1])
		if parts[2] == "." { // no country puts the month first between full stops
			return dayFirst, err == nil
		}
		monthFirst, otherErr := time.Parse("2006-1-2", parts[4]+"-"+parts[1]+"-"+parts[3])
		if err != nil {
			return monthFirst, otherErr == nil
		}
		return dayFirst, otherErr != nil || dayFirst.Equal(monthFirst)
	}
	text = strings.Replace(text, "Sept ", "Sep ", 1)
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, text); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}
