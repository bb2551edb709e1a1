package index

import (
	"errdex/data"
	"errdex/index/internal/analysis"
	"errdex/index/internal/template"
)

// marker finds the query's words in a record's text. The index keeps no positions, and this is cheaper than they would be.
type marker struct {
	concepts []concept
	// enough is how many concepts explain a match.
	enough int
	// brief stops at the first prose once a match is explained, since a paste is about the message.
	brief bool
	// targets is keyed by term, and words remembers the target of each word that was looked up.
	targets, words map[string]*target
	beginnings     [beginningCount]bool
}

const beginningCount = 1 << 11

type target struct {
	word    string
	concept int
	// partial marks one of the several words of a synonym.
	synonym, partial bool
}

// mark is one occurrence of a concept.
type mark struct {
	*target
	start, end int
	// position grows by one for each telling word since the last mark, up to one more than maxGap.
	position int
	// exact is true if it is a whole word, spelt as in the query.
	exact bool
}

func (s *search) newMarker() *marker {
	m := &marker{concepts: s.concepts, brief: !s.typed, targets: map[string]*target{}, words: map[string]*target{}}
	for i, c := range s.concepts {
		if !c.extra && len(c.ways) > 0 && (!s.sentence || m.enough == 0) {
			m.enough++
		}
		for _, w := range c.ways {
			for _, term := range w.terms {
				m.add(term, &target{w.word, i, w.kind == synonym, len(w.terms) > 1})
			}
		}
	}
	return m
}

// add gives a term its fullest reading: as typed, or else as a whole synonym, or else as part of one.
func (m *marker) add(term string, t *target) {
	if other := m.targets[term]; other == nil || other.synonym && !t.synonym || other.partial && !t.partial {
		m.targets[term] = t
	}
	m.beginnings[beginning(term)] = true
	if t.word != "" {
		m.beginnings[beginning(t.word)] = true
	}
	if term == analysis.Negation {
		m.beginnings[beginning("cannot")] = true
	}
}

// find returns the marks of text.
func (m *marker) find(text string) (marks []mark) {
	if len(m.concepts) == 0 {
		return nil
	}
	position, near := 0, -1
	for token := range analysis.Tokens(text) {
		if t := m.targetOf(token.Word); t != nil {
			marks = append(marks, mark{t, token.Start, token.End, position, string(token.Word) == t.word && token.Whole(text)})
			near = position + maxGap
		}
		// Far from any mark, it does not matter how far.
		if position <= near && !token.Joined && !analysis.IsStop(string(token.Word)) {
			position++
		}
	}
	return withoutStrays(marks)
}

// targetOf finds what a word stands for, if anything. Nearly all are ruled out by their first two bytes.
func (m *marker) targetOf(word []byte) *target {
	if !m.beginnings[beginning(word)] {
		return nil
	}
	found, known := m.words[string(word)]
	if !known {
		text := string(word)
		found = m.targets[analysis.Term(text)]
		m.words[text] = found
	}
	return found
}

// beginning hashes the first two bytes of a word, which stemming leaves alone.
func beginning[T string | []byte](word T) uint16 {
	return (uint16(word[0])<<5 ^ uint16(word[min(1, len(word)-1)])) % beginningCount
}

// withoutStrays drops a word of a longer synonym that stands alone, such as the "out" of "timed out".
func withoutStrays(marks []mark) (kept []mark) {
	together := func(i, j int) bool {
		return i >= 0 && j < len(marks) && marks[i].concept == marks[j].concept && marks[j].position-marks[i].position < maxGap
	}
	for i, m := range marks {
		if !m.partial || together(i-1, i) || together(i, i+1) {
			kept = append(kept, m)
		}
	}
	return kept
}

// candidate is a record with the query's words marked in it.
type candidate struct {
	doc      uint32
	record   *data.Record
	template template.Template
	parts    []markedPart
	score    float32
}

type markedPart struct {
	part
	marks []mark
}

func (m *marker) read(doc uint32, record *data.Record) *candidate {
	c := &candidate{doc: doc, record: record, template: template.Parse(record.ErrorMessage)}
	parts := partsOf(record, c.template)
	c.parts = make([]markedPart, len(parts))
	// Source is half of a record's text, so it is read only for a keyword that nothing before it had,
	// or for a sentence of which nothing did.
	seen, hasProse := map[int]bool{}, false
	for i, p := range parts {
		c.parts[i].part = p
		if len(seen) >= m.enough && (p.field == inSource || m.brief && hasProse) {
			continue
		}
		hasProse = hasProse || p.field == inProse
		c.parts[i].marks = m.find(p.text)
		for _, found := range c.parts[i].marks {
			if !m.concepts[found.concept].extra {
				seen[found.concept] = true
			}
		}
	}
	return c
}

// SplitMessage sets a message's placeholders apart from its text.
func SplitMessage(message string) []Span { return new(marker).message(template.Parse(message)) }

func (m *marker) message(t template.Template) (spans []Span) {
	for _, p := range t.Parts() {
		if p.Placeholder && !p.Doubtful {
			spans = append(spans, Span{Text: p.Text, Placeholder: true})
			continue
		}
		spans = appendSpans(spans, p.Text, 0, len(p.Text), m.find(p.Text))
	}
	return spans
}

// appendSpans cuts text[start:end] at its marks, and makes one hit of marks that touch or overlap.
func appendSpans(spans []Span, text string, start, end int, marks []mark) []Span {
	var hits [][2]int
	for _, m := range marks {
		if m.start < start || m.end > end {
			continue
		}
		hit := [2]int{m.start, m.end}
		for len(hits) > 0 && hits[len(hits)-1][1] >= hit[0] {
			hit[0], hits = min(hit[0], hits[len(hits)-1][0]), hits[:len(hits)-1]
		}
		hits = append(hits, hit)
	}
	for _, hit := range hits {
		if hit[0] > start {
			spans = append(spans, Span{Text: text[start:hit[0]]})
		}
		spans, start = append(spans, Span{Text: text[hit[0]:hit[1]], Hit: true}), hit[1]
	}
	if start < end {
		spans = append(spans, Span{Text: text[start:end]})
	}
	return spans
}
