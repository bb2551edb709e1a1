package tree

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// headBytes is how far into a file we look for the signs that it is binary or generated. It is git's figure.
const headBytes = 8000

// decode returns text as editors save it in UTF-8 with "\n" for line ends, or "" if the content is binary.
func decode(content []byte) (string, error) {
	if from := encodingOf(content); from != nil {
		var err error
		if content, err = from.NewDecoder().Bytes(content); err != nil {
			return "", err
		}
	}
	if bytes.IndexByte(content[:min(len(content), headBytes)], 0) >= 0 {
		return "", nil
	}
	text := strings.ReplaceAll(strings.TrimPrefix(string(content), "\ufeff"), "\r\n", "\n")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text, nil
}

// encodingOf is nil for UTF-8.
func encodingOf(content []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(content, []byte("\xff\xfe")), bytes.HasPrefix(content, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case len(content) >= 4 && content[0] != 0 && content[1] == 0 && content[2] != 0 && content[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case utf8.Valid(content):
		return nil
	case bytes.ContainsFunc(content, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError }):
		// A stray byte in a comment must not garble the rest of a UTF-8 file.
		return unicode.UTF8
	}
	return charmap.Windows1252
}

var generatedMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)@generated\b|^\W*(code |file |this (file|code|module) (is|was|has been) )?` +
		`((auto-?|automatically |machine[- ])generated\b|generated (automatically|by|from|with|code|file)\b)|generated\b.*\bdo not (edit|modify)`)
})

// isGenerated looks for a generator's mark in the comments, or the docstring, before a file's first code.
func isGenerated(text string) bool {
	header := leadingComments(text[:min(len(text), headBytes)])
	return strings.Contains(strings.ToLower(header), "generated") && generatedMark().MatchString(header)
}

func leadingComments(text string) string {
	rest := text
	for {
		rest = strings.TrimLeft(rest, " \t\n")
		var opener, closer string
		switch {
		case strings.HasPrefix(rest, "/*"):
			opener, closer = "/*", "*/"
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "#"), strings.HasPrefix(rest, `"use `), strings.HasPrefix(rest, `'use `):
			closer = "\n"
		case strings.HasPrefix(rest, `"""`):
			// Below its first line, a docstring is prose that may speak of anything generated.
			summary, _, _ := strings.Cut(strings.TrimLeft(rest, "\" \n"), "\n")
			return text[:len(text)-len(rest)] + summary
		default:
			return text[:len(text)-len(rest)]
		}
		_, rest, _ = strings.Cut(rest[len(opener):], closer)
	}
}

// isMinified reports whether most of a file is in very long lines that are dense with statements.
// A long line of data in a file that people wrote does not count.
func isMinified(text string) bool {
	const longLine, bytesPerStatement = 1000, 100
	packed := 0
	for line := range strings.Lines(text) {
		if len(line) > longLine && (strings.Count(line, ";")+strings.Count(line, "("))*bytesPerStatement > len(line) {
			packed += len(line)
		}
	}
	return packed > len(text)/2
}
