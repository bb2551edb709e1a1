package scan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// contextLines is how many lines a snippet shows on either side of the raising one.
	contextLines = 18
	// maxLineBytes keeps a line of data from being repeated whole in each record near it.
	maxLineBytes = 500
)

// lines is a file's text, with the offset at which each line starts.
type lines struct {
	text   string
	starts []int
}

func splitLines(text string) lines {
	l, offset := lines{text: text}, 0
	for line := range strings.Lines(text) {
		l.starts = append(l.starts, offset)
		offset += len(line)
	}
	return l
}

// numberAt returns the line that holds an offset, counting from 1.
func (l lines) numberAt(offset int) int {
	number, _ := slices.BinarySearch(l.starts, offset+1)
	return number
}

// around returns the snippet for a line, and the numbers of its first and last lines.
func (l lines) around(number int) (snippet string, first, last int) {
	first, last = max(1, number-contextLines), min(len(l.starts), number+contextLines)
	shown := make([]string, 0, last-first+1)
	for i := first; i <= last; i++ {
		end := len(l.text)
		if i < len(l.starts) {
			end = l.starts[i]
		}
		shown = append(shown, shorten(strings.TrimSuffix(l.text[l.starts[i-1]:end], "\n"), maxLineBytes))
	}
	return strings.Join(shown, "\n"), first, last
}

// shorten cuts text between characters, and marks the cut.
func shorten(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	for maxBytes > 0 && !utf8.RuneStart(text[maxBytes]) {
		maxBytes--
	}
	return text[:maxBytes] + "…"
}
