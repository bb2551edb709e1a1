// Package paste finds the errors of a catalogue in whatever a person pastes: a line, a trace, a log or an e-mail.
package paste

import (
	"sort"
	"strings"
)

// maxDepth bounds how far quoted text within quoted text is followed.
const maxDepth = 3

// Paste is a text made ready for matching.
type Paste struct {
	// text holds the cleaned lines, and after them, each behind a barrier, the lines of every quoted field.
	text  string
	lines []line
}

// line is one line of Paste.text.
type line struct {
	span
	// number is the line of the paste that it came from, and origin is about where in text it stood there.
	number, origin int
	indent, depth  int
	// fields are the parts of text that are read again, unescaped, as lines of their own.
	fields []span
}

// Read cleans a text. It takes time and memory in proportion to the text's length.
func Read(text string) *Paste {
	var r reader
	shown, isPage := pageText(text)
	if isPage {
		r.addLines(shown, nil, 0)
	}
	// HTML after other words may be part of a message.
	if !isPage || !strings.HasPrefix(strings.TrimSpace(text), "<") {
		r.addLines(text, nil, 0)
	}
	for i := 0; i < len(r.lines); i++ {
		parent := r.lines[i]
		for _, field := range parent.fields {
			r.addLines(unescape(r.text.String()[field.from:field.to]), &parent, field.from)
		}
	}
	return &Paste{text: r.text.String(), lines: r.lines}
}

type reader struct {
	text  strings.Builder
	lines []line
}

// addLines adds a whole text or, given its parent, the field that starts at an offset.
func (r *reader) addLines(text string, parent *line, offset int) {
	start, number := r.text.Len(), 0
	text = clean(text)
	r.text.Grow(len(text) + 1)
	for raw := range strings.SplitSeq(text, "\n") {
		if number++; number > 1 {
			r.text.WriteByte('\n')
		}
		trimmed, indent := trimGutter(raw)
		if trimmed == "" {
			continue
		}
		from := r.text.Len()
		l := line{span: span{from, from + len(trimmed)}, number: number, origin: from, indent: indent}
		if parent != nil {
			l.number, l.depth = parent.number, parent.depth+1
			l.origin = parent.origin + offset - parent.from + from - start
		}
		if l.depth < maxDepth {
			for _, field := range quotedFields(trimmed) {
				l.fields = append(l.fields, span{from + field.from, from + field.to})
			}
		}
		r.text.WriteString(trimmed)
		r.lines = append(r.lines, l)
	}
	r.text.WriteByte(barrier)
}

// lineIndex returns the index of the line that holds an offset of text.
func (p *Paste) lineIndex(offset int) int {
	return max(0, sort.Search(len(p.lines), func(i int) bool { return p.lines[i].from > offset })-1)
}

func (p *Paste) lineAt(offset int) *line { return &p.lines[p.lineIndex(offset)] }

func (p *Paste) slice(s span) string { return p.text[s.from:s.to] }
