package index

import "errdex/index/internal/analysis"

const (
	// Two of the query's neighbouring words stand together if at most maxGap-1 telling words are between them.
	maxGap = 3
	// These scale a word's rarity.
	togetherInMessage = 0.3
	togetherElsewhere = 0.2
	coveredMessage    = 0.5
	sameSpelling      = 0.15
)

// closeness scores what postings cannot tell: words that stand together as in the query, a message that the query
// covers, and keywords that the message spells as they were typed. Synonyms earn none of it.
func (s *search) closeness(c *candidate) (score float32) {
	together, exact := make([]float32, len(s.concepts)), make([]bool, len(s.concepts))
	for _, p := range c.parts {
		worth := float32(togetherElsewhere)
		if p.field == inMessage {
			worth = togetherInMessage
		}
		var previous *mark
		for i := range p.marks {
			m := &p.marks[i]
			if m.synonym || s.concepts[m.concept].extra {
				continue
			}
			exact[m.concept] = exact[m.concept] || m.exact && p.field == inMessage
			if previous != nil && m.position-previous.position <= maxGap && previous.concept != m.concept {
				apart := s.wordsApart(previous.concept, m.concept) + m.position - previous.position - 1
				rarity := min(s.concepts[previous.concept].rarity, s.concepts[m.concept].rarity)
				later := max(previous.concept, m.concept)
				together[later] = max(together[later], worth*rarity/float32(max(1, apart)))
			}
			previous = m
		}
	}
	for i, concept := range s.concepts {
		if score += together[i]; exact[i] && !s.sentence {
			score += sameSpelling * concept.rarity
		}
	}
	return score + s.coverage(c.parts[0])
}

// wordsApart is 1 for concepts that follow each other in the query, and more the further they are from that.
func (s *search) wordsApart(first, second int) (apart int) {
	for _, c := range s.concepts[min(first, second):max(first, second)] {
		if !c.extra {
			apart++
		}
	}
	if second < first {
		apart++
	}
	return apart
}

func (s *search) coverage(message markedPart) float32 {
	var rarity, covered float32
	seen := make([]bool, len(s.concepts))
	for _, m := range message.marks {
		if m.synonym || s.concepts[m.concept].extra {
			continue
		}
		if covered++; !seen[m.concept] {
			seen[m.concept] = true
			rarity += s.concepts[m.concept].rarity
		}
	}
	share := min(1, covered/float32(max(1, len(analysis.TellingWords(message.text)))))
	return coveredMessage * rarity * share * share
}
