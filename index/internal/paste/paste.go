// Package paste finds the errors of a catalogue in whatever a person pastes: a line, a trace, a log or an e-mail.
package paste

import "sort"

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
