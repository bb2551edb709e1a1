package template

import "strings"

// maxCodeBytes bounds the code in one placeholder, so that unclosed brackets cost a constant each.
const maxCodeBytes = 400

var escapes = map[string]string{`\n`: "\n", `\r`: "\n", `\t`: "\t", `\"`: `"`, `\'`: "'", "\\`": "`", `\\`: `\`}

// writtenAsSource tells a message whose backslashes are the source's escapes from one that speaks of backslashes.
func writtenAsSource(s string) bool {
	quotes, breaks := 0, 0
	for i := strings.IndexByte(s, '\\'); i >= 0 && i < len(s); i++ {
		if s[i] != '\\' || at(s, i+1) == '(' {
			continue
		}
		switch printed := escapes[s[i:min(i+2, len(s))]]; {
		case printed == "":
			return false
		case isQuote(printed[0]):
			quotes++
		case printed == "\n" && (!isQuote(at(s, i-1)) || !isQuote(at(s, i+2))) && !isDrive(s, i):
			breaks++
		}
		i++
	}
	return breaks > 0 || quotes > 1
}

// isDrive reports whether the backslash at s[i] follows a drive letter, as in `C:\new`.
func isDrive(s string, i int) bool {
	return at(s, i-1) == ':' && isUpper(at(s, i-2)) && !isWord(at(s, i-3))
}

// term is a piece of a concatenation: the inside of a string, an expression, or the syntax between them.
type term struct {
	text string
	kind termKind
}

type termKind int

const (
	syntaxTerm termKind = iota
	stringTerm
	codeTerm
)

func (b *builder) addTerms(terms []term) {
	for _, t := range terms {
		switch t.kind {
		case stringTerm:
			b.addFormat(t.text, true)
		case codeTerm:
			b.addPlaceholder(Part{Text: t.text, Name: nameOf(t.text)})
		case syntaxTerm:
			b.addText(t.text, "")
		}
	}
}

// concatenation splits a message written as `"a " + b + " c"`, with or without its outermost quotes.
// It returns nil for any other message.
func concatenation(s string) []term {
	if !strings.ContainsAny(s, "\"'`") {
		return nil
	}
	for _, openQuote := range []byte{0, '"', '\''} {
		if terms := splitTerms(s, openQuote); terms != nil {
			return terms
		}
	}
	return nil
}

// splitTerms reads s as operands and operators. With an openQuote, s starts inside a string.
func splitTerms(s string, openQuote byte) []term {
	var terms []term
	strs, codes, whole := 0, 0, openQuote == 0
	for i := 0; ; openQuote = 0 {
		if openQuote == 0 && isQuote(at(s, i)) {
			openQuote = s[i]
			terms = append(terms, term{s[i : i+1], syntaxTerm})
			i++
		}
		if openQuote != 0 {
			end := stringEnd(s, i, openQuote)
			next := min(end+1, len(s))
			terms = append(terms, term{s[i:end], stringTerm}, term{s[end:next], syntaxTerm})
			strs, whole, i = strs+1, whole && end < len(s), next
		} else {
			end := operandEnd(s, i)
			if end == i {
				return nil
			}
			terms = append(terms, term{s[i:end], codeTerm})
			codes, i = codes+1, end
		}
		if i == len(s) {
			break
		}
		end := operatorEnd(s, i)
		if end == i {
			return nil
		}
		terms, i = append(terms, term{s[i:end], syntaxTerm}), end
	}
	if strs > 0 && codes > 0 || strs > 1 && whole {
		return terms
	}
	return nil
}

// operatorEnd skips the operator that joins strings at s[i]. Those that are also punctuation need spaces or a "$".
func operatorEnd(s string, i int) int {
	start := skip(s, i, isSpace)
	if strings.Contains(s[i:start], "\n") && isQuote(at(s, i-1)) && at(s, start) == s[i-1] {
		return start // neighbouring literals, as in C and Python
	}
	for _, operator := range []string{"+", "<<", "<>", "..", "."} {
		if !strings.HasPrefix(s[start:], operator) {
			continue
		}
		after := start + len(operator)
		end := skip(s, after, isSpace)
		spaced := start > i && end > after
		if spaced || operator == "+" || at(s, after) == '$' || isQuote(at(s, after)) && isWord(at(s, i-1)) {
			return end
		}
	}
	return i
}

// operandEnd skips a name with its calls and indexes, or an expression in brackets.
func operandEnd(s string, i int) int {
	for i < len(s) {
		switch c := s[i]; {
		case c == '(' || c == '[':
			end := closing(s, i)
			if end < 0 {
				return i
			}
			i = end + 1
		case isWord(c), c == '$', c == '@', (c == '.' || c == '?') && (isWord(at(s, i+1)) || at(s, i+1) == '.'):
			i++
		case strings.HasPrefix(s[i:], "->"), strings.HasPrefix(s[i:], "::"):
			i += 2
		default:
			return i
		}
	}
	return i
}

// stringEnd returns the index of the quote that closes a string whose text starts at s[i], or len(s).
func stringEnd(s string, i int, quote byte) int {
	for ; i < len(s) && s[i] != quote; i++ {
		if s[i] == '\\' {
			i++
		}
	}
	return min(i, len(s))
}

// closing returns the index of the bracket that closes the one at s[open], or -1. Strings may hide brackets.
func closing(s string, open int) int {
	s = s[:min(len(s), open+maxCodeBytes)]
	left, depth := s[open], 0
	right := ")]}"[strings.IndexByte("([{", left)]
	for i := open; i < len(s); i++ {
		switch c := s[i]; c {
		case left:
			depth++
		case right:
			if depth--; depth == 0 {
				return i
			}
		case '"', '\'':
			if end := stringEnd(s, i+1, c); end < len(s) {
				i = end
			}
		}
	}
	return -1
}
