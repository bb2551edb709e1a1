package language

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	// maxMessageLength is far above any message that a person reads; a longer string is data.
	maxMessageLength = 4000
	// maxMessageSteps bounds the work on one message, however its parts nest or refer to one another.
	maxMessageSteps = 400
	// bytesPerStep is how much literal text costs a step.
	bytesPerStep = 20
	// maxChoices is how many values a variable or a condition may give to one site.
	maxChoices = 16
	// maxPlaceholderName is the longest expression that names its own placeholder.
	maxPlaceholderName = 40
)

var placeholderPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{[^{}]*\}|%(\(\w+\)|\[\d+\])?[-+#0-9.*]*[a-zA-Z]`)
})

// Literal returns a site's message with a space for each placeholder.
func Literal(template string) string {
	if !strings.ContainsAny(template, "{%") {
		return template
	}
	return placeholderPattern().ReplaceAllString(template, " ")
}

func hasVerb(template string) bool {
	return strings.Contains(template, "%") && slices.ContainsFunc(placeholderPattern().FindAllString(template, -1),
		func(placeholder string) bool { return placeholder[0] == '%' })
}

// literalWords counts, up to two, the words of a template that are printed as they stand.
// A lone letter is no word, and a word in a script without spaces counts as two.
func literalWords(template string) int {
	words := 0
	for field := range strings.FieldsSeq(Literal(template)) {
		letters := 0
		for _, r := range field {
			if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				return 2
			}
			if unicode.IsLetter(r) {
				letters++
			}
		}
		if letters > 1 {
			words++
		}
	}
	return min(words, 2)
}

// wording is how sure a call makes us that its string is a message.
type wording uint8

const (
	// anyWord suits a call that takes nothing but a message.
	anyWord wording = iota
	// phrase suits a call whose string might also be a key, a code or a name.
	phrase
)

func (w wording) accepts(template string) bool {
	if len(template) > maxMessageLength {
		return false
	}
	words := literalWords(template)
	return words > 1 || words == 1 && (w == anyWord || strings.Contains(strings.TrimSpace(template), " "))
}

// bestMessages returns the templates of the first argument that is a phrase or else, if w allows, has a word.
func bestMessages[Argument any](arguments []Argument, w wording, templates func(Argument) []string) []string {
	var fallback []string
	for _, argument := range arguments {
		var accepted []string
		isPhrase := false
		for _, template := range templates(argument) {
			if phrase.accepts(template) {
				isPhrase = true
			} else if !w.accepts(template) {
				continue
			}
			accepted = append(accepted, strings.TrimSpace(template))
		}
		if isPhrase {
			return accepted
		}
		if fallback == nil {
			fallback = accepted
		}
	}
	return fallback
}

// placeholderName returns an expression if it is a plain or dotted name, and otherwise a stand-in.
func placeholderName(expression string) string {
	plain := func(r rune) bool { return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	if expression == "" || len(expression) > maxPlaceholderName || strings.TrimFunc(expression, plain) != "" {
		return "value"
	}
	return expression
}

// variables remembers the expressions that were last assigned to each name, since a message is often built
// a line before it is raised. Those assigned since the name was last used are all kept: they are branches.
type variables[Expression any] map[string]*variable[Expression]

type variable[Expression any] struct {
	values []Expression
	used   bool
	// extended marks a variable that "+=" may have added to.
	extended bool
}

func (v variables[Expression]) assign(name string, value Expression) {
	known := v[name]
	if known == nil || known.used || len(known.values) == maxChoices {
		known = &variable[Expression]{}
		v[name] = known
	}
	known.values = append(known.values, value)
}

func (v variables[Expression]) use(name string) []Expression {
	known := v[name]
	if known == nil {
		return nil
	}
	known.used = true
	return known.values
}
