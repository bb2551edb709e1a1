package index

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	passageBytes = 220
	// leadBytes is the most that a passage shows before its first hit.
	leadBytes = 70
	ellipsis  = "…"
)

// passage picks the excerpt that says most of why a record matched, beyond what its message shows.
// With no such words, it is the start of the record's first prose.
func (s *search) passage(c *candidate) Passage {
	worth := make([]float32, len(s.concepts))
	for i, concept := range s.concepts {
		worth[i] = concept.rarity
	}
	shown := slices.Clone(worth)
	for _, m := range c.parts[0].marks {
		worth[m.concept] /= 4
		shown[m.concept] = 0
	}
	var best *markedPart
	var bestScore float32
	at := 0
	for i := range c.parts[1:] {
		p := &c.parts[i+1]
		// Code and labels are shown only for words that the message lacks, and then only if prose does not do as well.
		partWorth, share := worth, float32(1)
		if p.field == inSource || p.field == inLabels || p.label == "Code" {
			partWorth, share = shown, 0.7
		}
		if best == nil && p.field == inProse {
			best = p
		}
		if start, score := densest(p.marks, partWorth); share*score > bestScore {
			best, bestScore, at = p, share*score, start
		}
	}
	if best == nil {
		return Passage{}
	}
	return excerpt(best, at)
}

// densest finds where the run of marks starts whose distinct concepts are worth most.
func densest(marks []mark, worth []float32) (start int, best float32) {
	for i, first := range marks {
		var score float32
		var seen uint64
		for _, m := range marks[i:] {
			if m.end > first.start+passageBytes-leadBytes {
				break
			}
			if bit := uint64(1) << (m.concept % 64); seen&bit == 0 {
				seen |= bit
				score += worth[m.concept]
			}
		}
		if score > best {
			start, best = first.start, score
		}
	}
	return start, best
}

func excerpt(p *markedPart, at int) Passage {
	text, passage := p.text, Passage{Label: p.label, IsCode: p.field == inSource}
	start, end, whole := max(0, at-leadBytes), len(text), true
	if line := strings.LastIndexByte(text[start:at], '\n'); line >= 0 {
		start += line + 1
	} else if sentence := strings.LastIndex(text[start:at], ". "); sentence >= 0 && !passage.IsCode {
		start += sentence + 2
	} else if start > 0 {
		start, whole = runeStart(text, start+strings.IndexByte(text[start:at], ' ')+1), false
	}
	start = at - len(strings.TrimLeft(text[start:at], " \t"))
	if line := strings.IndexByte(text[at:], '\n'); line >= 0 && passage.IsCode {
		end = at + line
	}
	if !whole {
		passage.Spans = []Span{{Text: ellipsis}}
	}
	if end <= start+passageBytes {
		passage.Spans = appendSpans(passage.Spans, text, start, end, p.marks)
		return passage
	}
	end = runeStart(text, start+passageBytes)
	if space := strings.LastIndexAny(text[at:end], " \n"); space > passageBytes/3 {
		end = at + space
	}
	passage.Spans = append(appendSpans(passage.Spans, text, start, end, p.marks), Span{Text: ellipsis})
	return passage
}

func runeStart(text string, i int) int {
	for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}
