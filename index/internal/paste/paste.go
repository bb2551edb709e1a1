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
	// logged says that no person typed the text.
	logged bool
	// named is made when it is first needed.
	named nameSet
}

// line is one line of Paste.text.
type line struct {
	span
	// number is the line of the paste that it came from, and origin is about where in text it stood there.
	number, origin int
	indent, depth  int
	// block is the same for the lines of one text or field.
	block int
	// cause marks a link of a "Caused by" chain: it says so, or is listed under a line that does.
	cause bool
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
		// A cut or a wrap may have taken a field's quotes and left its escapes.
		if text := r.text.String()[parent.from:parent.to]; parent.depth == 0 && hasLooseEscapes(text, parent) {
			r.addLines(unescape(text), &parent, parent.from)
		}
	}
	return &Paste{text: r.text.String(), lines: r.lines}
}

// ReadLog is Read for a line of a log, where a word or number alone is not a question about a code.
func ReadLog(text string) *Paste {
	p := Read(text)
	p.logged = true
	return p
}

func hasLooseEscapes(text string, l line) bool {
	loose := strings.Count(text, `\"`)
	for _, field := range l.fields {
		loose -= strings.Count(text[field.from-l.from:field.to-l.from], `\"`)
	}
	return loose > 0
}

type reader struct {
	text  strings.Builder
	lines []line
}

// addLines adds a whole text or, given its parent, the field that starts at an offset.
func (r *reader) addLines(text string, parent *line, offset int) {
	start, number, listing := r.text.Len(), 0, false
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
		l := line{span: span{from, from + len(trimmed)}, number: number, origin: from, indent: indent, block: start}
		if head := trimmed[:min(len(trimmed), maxPrefixBytes)]; strings.Contains(head, "Caused by") || strings.Contains(head, "caused by:") {
			l.cause, listing = true, strings.HasSuffix(trimmed, ":")
		} else if listing {
			l.cause = indent > 0 || isDigit(trimmed[0]) || strings.HasSuffix(r.text.String(), ":\n")
			listing = l.cause
		}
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

// continues reports whether line i has a next line in the same text or field.
func (p *Paste) continues(i int) bool {
	return i+1 < len(p.lines) && p.lines[i+1].block == p.lines[i].block
}

// origin maps a span of text to about where it stood before any field was read again.
func (p *Paste) origin(s span) span {
	l := p.lineAt(s.from)
	return span{l.origin + s.from - l.from, l.origin + s.to - l.from}
}
