package highlight

import (
	"regexp"
	"strings"
)

var (
	// commentEnd is a */ that ends a line, unlike one in a pattern such as "**/*.go".
	commentEnd = regexp.MustCompile(`(?m)(^|\s)\*+/[ \t]*$`)
	// tripleQuoteEnd is a triple quote with at most closing punctuation after it.
	tripleQuoteEnd = regexp.MustCompile(`^"""[ \t,;)]*(\n|$)`)
	// stringEnd is a line that closes a string which it did not open: one quote, then only punctuation.
	stringEnd = regexp.MustCompile("^[^\"`]*[^\"`\\\\'=(, \t][\"`]#?[ \t,;)]*\n?$")
)

// openingRemainder measures the end of a comment or string that began above the snippet.
func openingRemainder(code, language string) (Kind, int) {
	if end := commentEnd.FindStringIndex(code); end != nil && !strings.Contains(code[:end[1]], "/*") {
		return Comment, end[1]
	}
	if quote := strings.Index(code, `"""`); quote >= 0 && tripleQuoteEnd.MatchString(code[quote:]) && !opensString(code[:quote]) {
		return String, quote + len(`"""`)
	}
	if language == "Rust" || language == "Go" {
		if quote := strings.IndexAny(code, "\"`"); quote >= 0 {
			line, _, _ := strings.Cut(code[strings.LastIndexByte(code[:quote], '\n')+1:], "\n")
			if stringEnd.MatchString(line) && !strings.Contains(line, "//") {
				return String, quote + 1
			}
		}
	}
	return "", 0
}

// opensString reports whether code ends where a string is expected: after a definition, an assignment or a bracket.
func opensString(before string) bool {
	before = strings.TrimRight(strings.TrimRight(before, "frb"), " \t\n")
	return strings.HasSuffix(before, "return") || strings.HasSuffix(before, "doc") ||
		(before != "" && strings.ContainsAny(before[len(before)-1:], ":=(,[+"))
}
