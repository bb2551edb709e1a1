package normal

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	errNoDate        = errors.New("expected a date such as 2026-09-30 or 2026-09-30T14:00:00Z")
	errAmbiguousDate = errors.New("either number could be the month: write it as year-month-day")
)

// date rewrites a date as RFC 3339 in UTC. One without a zone is taken to be in UTC.
func date(value []byte) ([]byte, error) {
	given := scalar(value)
	if given == "" {
		return null, nil
	}
	if _, err := time.Parse(time.RFC3339, given); err == nil && strings.HasSuffix(given, "Z") {
		return quote(given), nil
	}
	moment, err := parseDate(given)
	if err != nil {
		return nil, err
	}
	if year := moment.UTC().Year(); year < 0 || year > 9999 {
		return nil, errNoDate
	}
	return quote(moment.UTC().Format(time.RFC3339Nano)), nil
}

type dateForms struct{ dotNet, gitOrder, clock, ornament, separator *regexp.Regexp }

var dateParts = sync.OnceValue(func() dateForms {
	return dateForms{
		dotNet:   regexp.MustCompile(`^/Date\((\d+)(?:[+-]\d{4})?\)/$`),
		gitOrder: regexp.MustCompile(`(\d\d:\d\d:\d\d) (\d{4}) ([+-]\d{4})$`),
		clock: regexp.MustCompile(`(?:T|\s|^)(\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*([AP]M)?\s*(?:Z|UTC|GMT)?\s*` +
			`(?:([+-]\d\d(?::?\d\d)?)(?: [A-Z]+$|\[.*\]$)?)?(?:\s+(?:UTC|\([^)]*\)))?`),
		ornament:  regexp.MustCompile(`^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*|(\d)(?:ST|ND|RD|TH)\b|\b(?:AT|OF)\b`),
		separator: regexp.MustCompile(`[\s,./年月日-]+`),
	}
})

func parseDate(given string) (time.Time, error) {
	forms := dateParts()
	given = forms.dotNet.ReplaceAllString(given, "$1") // Windows PowerShell writes /Date(milliseconds)/.
	for _, layout := range []string{"20060102", "20060102T150405Z0700", "20060102T150405", "20060102150405"} {
		if moment, err := time.Parse(layout, given); err == nil {
			return moment, nil
		}
	}
	if count, err := strconv.ParseFloat(given, 64); err == nil {
		return countedDate(count)
	}
	given = strings.Join(strings.Fields(strings.ToUpper(given)), " ")
	given = forms.gitOrder.ReplaceAllString(given, "$2 $1 $3")
	var sinceMidnight time.Duration
	if clock := forms.clock.FindStringSubmatch(given); clock != nil {
		var err error
		if sinceMidnight, err = parseClock(clock[1], clock[2], clock[3]); err != nil {
			return time.Time{}, err
		}
		given = strings.Replace(given, clock[0], " ", 1)
	}
	given = forms.separator.ReplaceAllString(forms.ornament.ReplaceAllString(given, "$1"), " ")
	day, err := parseDay(strings.Replace(strings.TrimSpace(given), "SEPT ", "SEP ", 1))
	return day.Add(sinceMidnight), err
}

// countedDate reads a spreadsheet's count of days, or Unix time in seconds or milliseconds.
func countedDate(count float64) (time.Time, error) {
	const spreadsheetDayOfUnixEpoch = 25569
	switch {
	case count > 3e4 && count < 8e4:
		return time.Unix(int64((count-spreadsheetDayOfUnixEpoch)*24*60*60+0.5), 0), nil
	case count > 1e8 && count < 1e10:
		return time.UnixMilli(int64(count*1000 + 0.5)), nil
	case count > 1e11 && count < 1e13:
		return time.UnixMilli(int64(count)), nil
	}
	return time.Time{}, errNoDate
}

// parseClock returns the time since midnight in UTC, which may be negative.
func parseClock(clock, half, zone string) (time.Duration, error) {
	layout := "15:04"
	if half != "" {
		layout = "3:04"
	}
	if strings.Count(clock, ":") == 2 {
		layout += ":05"
	}
	if half != "" {
		layout += "PM"
	}
	zone = strings.Replace(zone, ":", "", 1)
	moment, err := time.Parse(layout+"-0700"[:len(zone)], clock+half+zone)
	if err != nil {
		return 0, errNoDate
	}
	return moment.Sub(time.Date(0, time.January, 1, 0, 0, 0, 0, time.UTC)), nil
}

// parseDay reads three words in any usual order, and refuses them if two orders give different days.
func parseDay(words string) (time.Time, error) {
	var found time.Time
	for _, layout := range []string{
		"2006 1 2", "2 1 2006", "1 2 2006", "2 1 06", "1 2 06",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2 Jan 06",
	} {
		day, err := time.Parse(layout, words)
		if err != nil {
			continue
		}
		if !found.IsZero() && !found.Equal(day) {
			return time.Time{}, errAmbiguousDate
		}
		found = day
	}
	if found.IsZero() {
		return found, errNoDate
	}
	return found, nil
}
