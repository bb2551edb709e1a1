package share

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"errdex/web/internal/prose"
)

const asciiPunctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// backslashed puts a backslash before each of the marks in text.
func backslashed(text, marks string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune(marks, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// escapeText disarms what Markdown would read as markup inside a line, and no more, so that the text stays readable raw.
func escapeText(text string) string {
	var escaped strings.Builder
	previous := ' '
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[i+1:]) // only read after an ASCII mark
		switch {
		case r == '\n' || r == '\r':
			r = ' '
		case r == '_' && isWordPart(previous) && isWordPart(next):
		case r == '&' && !isWordPart(next) && next != '#':
		case strings.ContainsRune("\\`*_[]<&|~#", r):
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
		previous = r
	}
	return escaped.String()
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// blockMarker ends on the character that would make a paragraph a quotation, a list or a rule.
var blockMarker = regexp.MustCompile(`^([>+-]|\d+[.)])`)

// escapeProse keeps a record's backtick spans as code, and the rest as text.
func escapeProse(text string) string {
	paragraphs := prose.Paragraphs(strings.ToValidUTF8(text, "\uFFFD"))
	for i, paragraph := range paragraphs {
		var escaped strings.Builder
		for _, part := range prose.Split(paragraph) {
			if piece := paragraph[part.Start:part.End]; part.Code {
				escaped.WriteString(codeSpan(piece))
			} else {
				escaped.WriteString(escapeText(piece))
			}
		}
		paragraphs[i] = blockMarker.ReplaceAllStringFunc(escaped.String(), func(marker string) string {
			return marker[:len(marker)-1] + `\` + marker[len(marker)-1:]
		})
	}
	return strings.Join(paragraphs, "\n\n")
}

// delimiter is a row of backticks longer than any in the code, since code has no escapes.
func delimiter(code string, shortest int) string {
	length, run := shortest, 0
	for _, r := range code {
		if run++; r != '`' {
			run = 0
		}
		length = max(length, run+1)
	}
	return strings.Repeat("`", length)
}

func codeSpan(code string) string {
	if code == "" {
		return ""
	}
	code = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ").Replace(code)
	if strings.Trim(code, "` ") != code && strings.TrimSpace(code) != "" {
		code = " " + code + " "
	}
	return delimiter(code, 1) + code + delimiter(code, 1)
}

func fence(code, language string) string {
	return delimiter(code, 3) + language + "\n" + strings.TrimSuffix(code, "\n") + "\n" + delimiter(code, 3)
}

func autolink(address string) string {
	if address == "" {
		return ""
	}
	return "<" + escapeAddress(address) + ">"
}

// escapeAddress encodes the characters that end a link in one format or another.
func escapeAddress(address string) string {
	return strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "|", "%7C", `"`, "%22", "`", "%60").Replace(address)
}
