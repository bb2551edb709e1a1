// Package paste finds the errors of a catalogue in whatever a person pastes: a line, a trace, a log or an e-mail.
package paste

import (
	"sort"
	"strings"
)

// Paste is a text made ready for matching.
type Paste struct {
	// text holds the cleaned lines, and after them, each behind a barrier, other readings of them.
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
	// width is the line's length as it was pasted, and spaced says that it ended in a space.
	width  int
	spaced bool
	// block is the same for the lines of one text or field.
	block int
	// bare marks a line that is read again without the prefix that its neighbours share.
	bare bool
	// cause marks a link of a "Caused by" chain: it says so, or is listed under a line that does.
	cause bool
	// fields are the parts of text that are read again, unescaped, as lines of their own.
	fields []span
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

// unwrap returns a span's text as one line.
func (p *Paste) unwrap(s span) string {
	var text strings.Builder
	for i := p.lineIndex(s.from); i < len(p.lines) && p.lines[i].from < s.to; i++ {
		if text.Len() > 0 && !p.isBroken(i-1) {
			text.WriteByte(' ')
		}
		from := max(s.from, p.lines[i].from)
		text.WriteString(p.text[from:max(from, min(s.to, p.lines[i].to))])
	}
	return text.String()
}

// isBroken reports whether a terminal broke line i inside a word: its lines, unlike a mail's, are all of one width.
func (p *Paste) isBroken(i int) bool {
	const narrowest, usual = 40, 80
	l, below := p.lines[i], p.lines[i+1]
	if l.spaced || below.indent > 0 || l.width < narrowest || below.width > l.width {
		return false
	}
	if i > 0 && p.lines[i-1].width >= narrowest {
		return p.lines[i-1].width == l.width
	}
	return l.width == usual || l.width == below.width
}
