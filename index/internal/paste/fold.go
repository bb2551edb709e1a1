package paste

import (
	"unicode"
	"unicode/utf8"
)

// barrier parts texts that no match may span. Cleaning removes it from the texts themselves.
const barrier = 0

// fold returns the form in which texts are compared: lower case, straight quotes and no white space,
// so that no wrapping or spacing matters. offsets says where in text each folded byte came from.
func fold(text string) (folded string, offsets []int32) {
	out := make([]byte, 0, len(text))
	offsets = make([]int32, 0, len(text))
	for i, r := range text {
		switch {
		case r == ' ' || r == '\t' || r == '\n':
		case 'A' <= r && r <= 'Z':
			out = append(out, byte(r)+'a'-'A')
		case r < utf8.RuneSelf:
			out = append(out, byte(r))
		case r == '…':
			out = append(out, "..."...)
		default:
			out = utf8.AppendRune(out, unicode.ToLower(straighten(r)))
		}
		for len(offsets) < len(out) {
			offsets = append(offsets, int32(i))
		}
	}
	return string(out), offsets
}

// straighten undoes a word processor's quotes and dashes.
func straighten(r rune) rune {
	switch r {
	case '“', '”', '„', '«', '»':
		return '"'
	case '‘', '’', '‚':
		return '\''
	case '‐', '‑', '–', '—', '−':
		return '-'
	}
	return r
}

// at returns text[i], or a barrier outside text.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return barrier
	}
	return text[i]
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLower(c byte) bool    { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isWordByte(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) || c == '_' }

// isSpace is also true at the edges of a text.
func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == barrier }

// isIdeograph is true for the scripts that put no spaces between words.
func isIdeograph(r rune) bool {
	return r >= 0x0e00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// foldedLen is the length of text once folded.
func foldedLen(text string) int {
	n := 0
	for _, r := range text {
		if r != ' ' && r != '\t' && r != '\n' {
			n += utf8.RuneLen(unicode.ToLower(straighten(r)))
		}
	}
	return n
}
