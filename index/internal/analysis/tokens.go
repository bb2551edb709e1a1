// Package analysis cuts text into the words and terms that are indexed and searched.
package analysis

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWordBytes drops hashes and encoded blobs, which nobody types.
const maxWordBytes = 80

// Token is a word and its place in the text.
type Token struct {
	// Word is in lower case, without accents. It is valid until the next token.
	Word       []byte
	Start, End int
	// Joined marks a token that repeats the ones before it as one word: an identifier after its parts,
	// both sides of the dot in "sql.DB", or two Chinese or Japanese characters.
	Joined bool
}

// Whole reports whether the token stands alone in text, not as a part of an identifier.
func (t Token) Whole(text string) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:t.Start])
	after, _ := classAt(text, t.End)
	return after == separator && classify(before) == separator
}

type class uint8

const (
	separator class = iota
	lower
	upper
	digit
	underscore
	ideograph
)

var asciiClass = func() (classes [utf8.RuneSelf]class) {
	for c := range rune(utf8.RuneSelf) {
		classes[c] = classify(c)
	}
	return classes
}()

func classify(r rune) class {
	switch {
	case r == '_':
		return underscore
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai), r == 'ー':
		return ideograph
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r), unicode.IsMark(r):
		return lower
	case unicode.IsDigit(r):
		return digit
	}
	return separator
}

func classAt(text string, i int) (class, int) {
	if i >= len(text) {
		return separator, 1
	}
	if c := text[i]; c < utf8.RuneSelf {
		return asciiClass[c], 1
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return classify(r), size
}

// Tokens yields the words of text in order.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{text: text, yield: yield, buffer: make([]byte, 0, maxWordBytes)}
		// The last identifier and the last ideograph, for joining to the next.
		nameStart, nameEnd, signStart, signEnd := 0, -2, 0, -1
		for i := 0; i < len(text) && !s.stopped; {
			// Most of any prose is words in small letters with a space on either side.
			if end := plainWordEnd(text, i); end > i && (i == 0 || text[i-1] == ' ') {
				s.stopped = !yield(Token{Word: append(s.buffer[:0], text[i:end]...), Start: i, End: end})
				i = end + 1
				continue
			}
			switch kind, size := classAt(text, i); kind {
			case separator, underscore:
				i += size
			case ideograph:
				s.emit(i, i+size, false)
				if signEnd == i {
					s.emit(signStart, i+size, true)
				}
				signStart, signEnd = i, i+size
				i += size
			default:
				end := s.identifier(i)
				if nameEnd+1 == i && text[nameEnd] == '.' && kind != digit {
					s.emit(nameStart, end, true)
				}
				nameStart, nameEnd, i = i, end, end
			}
		}
	}
}

// plainWordEnd returns the end of the small letters at start if a space follows them, and otherwise start.
func plainWordEnd(text string, start int) int {
	end := start
	for end < len(text) && text[end]-'a' < 26 {
		end++
	}
	if end == len(text) || text[end] != ' ' || end-start > maxWordBytes {
		return start
	}
	return end
}

type scanner struct {
	text    string
	yield   func(Token) bool
	buffer  []byte
	stopped bool
}

// identifier emits the parts of the name at start, then the whole if there are several, and returns its end.
func (s *scanner) identifier(start int) int {
	part, parts, previous, i := start, 0, separator, start
	for {
		// Most of any text is runs of small letters.
		for i < len(s.text) && s.text[i]-'a' < 26 {
			previous = lower
			i++
		}
		kind, size := classAt(s.text, i)
		ends := kind == separator || kind == ideograph
		if ends && parts == 0 {
			if end, ok := s.contraction(start, i); ok {
				return end
			}
		}
		if ends || kind == underscore || kind == upper && s.startsPart(previous, i+size) {
			if i > part {
				s.emit(part, i, false)
				parts++
			}
			part = i
			if kind == underscore {
				part += size
			}
		}
		if ends {
			if parts > 1 {
				s.emit(start, i, true)
			}
			return i
		}
		previous = kind
		i += size
	}
}

// startsPart reports whether a capital begins a part: the T of "fragmentType" or the S of "HTTPServer",
// but not the L of "URLs".
func (s *scanner) startsPart(previous class, next int) bool {
	if previous == lower {
		return true
	}
	following, size := classAt(s.text, next)
	after, _ := classAt(s.text, next+size)
	return following == lower && after == lower
}

// contraction emits "doesn't" as "not" and "user's" as "user", given the word before an apostrophe at end.
func (s *scanner) contraction(start, end int) (int, bool) {
	mark, size := utf8.DecodeRuneInString(s.text[end:])
	if mark != '\'' && mark != '’' {
		return 0, false
	}
	last := end + size
	for last < len(s.text) && s.text[last] < utf8.RuneSelf && asciiClass[s.text[last]] != separator {
		last++
	}
	switch string(bytes.ToLower([]byte(s.text[end+size : last]))) {
	case "t":
		s.send(Token{Word: append(s.buffer[:0], "not"...), Start: start, End: last})
	case "s", "d", "m", "ll", "re", "ve":
		s.emit(start, end, false)
	default:
		return 0, false
	}
	return last, true
}

func (s *scanner) emit(start, end int, joined bool) {
	if end-start > maxWordBytes {
		return
	}
	if word := appendFolded(s.buffer[:0], s.text[start:end]); len(word) > 0 {
		s.send(Token{Word: word, Start: start, End: end, Joined: joined})
	}
}

func (s *scanner) send(token Token) {
	s.stopped = s.stopped || !s.yield(token)
}

// Join returns text as one word: its letters and digits, in lower case and without accents.
func Join(text string) string { return string(appendFolded(nil, text)) }

var unaccented = map[rune]string{'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'đ': "d", 'ł': "l", 'ı': "i"}

func appendFolded(word []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r >= 'a' && r <= 'z':
			word = append(word, byte(r))
		case r >= utf8.RuneSelf:
			word = appendUnaccented(word, r)
		case asciiClass[r] == upper:
			word = append(word, byte(r)+'a'-'A')
		case asciiClass[r] == digit:
			word = append(word, byte(r))
		}
	}
	return word
}

func appendUnaccented(word []byte, r rune) []byte {
	if classify(r) == ideograph {
		return norm.NFKC.AppendString(word, string(r))
	}
	for _, base := range norm.NFKD.String(string(r)) {
		base = unicode.ToLower(base)
		if plain, ok := unaccented[base]; ok {
			word = append(word, plain...)
		} else if unicode.IsLetter(base) || unicode.IsDigit(base) {
			word = utf8.AppendRune(word, base)
		}
	}
	return word
}
