// Package syntax reads the optional operators of a typed query: "a phrase", -word and name:value.
package syntax

import (
	"regexp"
	"strings"
	"sync"
)

// Filter is a name:value pair whose name was one of those allowed.
type Filter struct{ Name, Value string }

// Query is a line with its operators set apart.
type Query struct {
	Filters           []Filter
	Phrases, Excluded []string
	// Rest is the line without its filters. Words is Rest without exclusions and the quotes of phrases.
	Rest, Words string
}

// HasOperators reports whether the line is more than plain words.
func (q Query) HasOperators() bool { return len(q.Filters)+len(q.Phrases)+len(q.Excluded) > 0 }

// piece matches a quoted run that stands alone, after an optional "-" or "name:", or else any run without spaces.
var piece = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(-|[A-Za-z]+:)?["“„]([^"“”]+)["”“](?:\s|$)|\S+`)
})

var excludable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^-\pL[\pL\pN_.-]+$`) })

// Parse splits a line. isFilter tells which lower-case names are filters; any other colon is text.
func Parse(line string, isFilter func(name string) bool) Query {
	var q Query
	var rest, words []string
	for _, found := range piece().FindAllStringSubmatch(line, -1) {
		whole, mark, quoted := strings.TrimSpace(found[0]), found[1], found[2]
		name, value, _ := strings.Cut(whole, ":")
		if quoted != "" && mark != "" {
			value = quoted
		}
		if name = strings.ToLower(name); isFilter(name) && value != "" && value[0] != ':' {
			q.Filters = append(q.Filters, Filter{name, value})
			continue
		}
		rest = append(rest, whole)
		switch {
		case quoted != "" && mark == "-":
			q.Excluded = append(q.Excluded, quoted)
		case quoted != "" && mark == "":
			q.Phrases = append(q.Phrases, quoted)
			words = append(words, quoted)
		case excludable().MatchString(whole):
			q.Excluded = append(q.Excluded, whole[1:])
		default:
			words = append(words, whole)
		}
	}
	q.Rest, q.Words = strings.Join(rest, " "), strings.Join(words, " ")
	return q
}
