package index

import (
	"context"
	"math"
	"slices"

	"errdex/index/internal/paste"
)

// tally is what a document has of the query.
type tally struct {
	score float32
	// evidence sums the rarity of the words that it shares, in units of 1/evidenceUnit, and words counts them.
	evidence, words uint16
}

const evidenceUnit = 32

// strongest is a document's best way to have the concept being scored. It holds only during its turn.
type strongest struct {
	score          float32
	evidence, turn uint16
}

// matchWords finds the documents that share enough words with the text, and scores them.
func (s *search) matchWords(ctx context.Context, text string, read *paste.Paste) error {
	if s.typed = read.Typed(); !s.typed {
		text = read.Gist()
	}
	if err := s.readConcepts(text); err != nil {
		return err
	}
	if s.typed {
		if err := s.guessWords(text); err != nil {
			return err
		}
	}
	if err := s.score(ctx); err != nil {
		return err
	}
	if s.settleCorrections(text) {
		clear(s.tallies)
		if err := s.score(ctx); err != nil {
			return err
		}
	}
	return s.addAllInMessage()
}

func (s *search) score(ctx context.Context) error {
	words, attainable := 0, float32(0)
	for _, c := range s.concepts {
		if err := ctx.Err(); err != nil {
			return err
		}
		counted := uint16(0)
		if c.word.joined {
			// "timeout" has both words of "time out".
			counted = 2
		} else if !c.extra {
			counted = 1
			words, attainable = words+1, attainable+c.rarity
		}
		s.tallyConcept(c, counted)
	}
	s.selectMatches(words, attainable)
	return nil
}

func (s *search) evidenceOf(c concept, w way) uint16 {
	if c.extra && !c.word.joined {
		return 0
	}
	return 1 + uint16(evidenceUnit*min(c.rarity, s.rarity(w.weights.count)))
}

func (s *search) tallyConcept(c concept, counted uint16) {
	tallies := s.tallies
	if len(c.ways) == 1 {
		worth, evidence := c.ways[0].worth/math.MaxUint8, s.evidenceOf(c, c.ways[0])
		for doc, weight := range c.ways[0].weights.all {
			t := &tallies[doc]
			t.score, t.evidence, t.words = t.score+worth*float32(weight), t.evidence+evidence, t.words+counted
		}
		return
	}
	s.turn++
	for _, w := range c.ways {
		worth, evidence := w.worth/math.MaxUint8, s.evidenceOf(c, w)
		for doc, weight := range w.weights.all {
			t, before := &tallies[doc], s.strongest[doc]
			if before.turn != s.turn {
				before, t.words = strongest{}, t.words+counted
			}
			now := strongest{max(before.score, worth*float32(max(weight, w.floor))), max(before.evidence, evidence), s.turn}
			t.score, t.evidence, s.strongest[doc] = t.score+(now.score-before.score), t.evidence+now.evidence-before.evidence, now
		}
	}
}

// commonAbove is the number of records above which a word is common: one in 50, but more in a small catalogue.
func commonAbove(records int) int { return max(records/50, min(records/3, 10), 1) }

// weakestShare is the least evidence that a match may have, as a share of the most that any has.
const weakestShare = 0.3

// selectMatches keeps the documents that share two words with the query, or one that is not common,
// and do not fall far short of the best. A query of one word, or with a phrase to check, keeps all.
func (s *search) selectMatches(words int, attainable float32) {
	rare, most := uint16(evidenceUnit*s.rarity(commonAbove(len(s.live)))), uint16(0)
	for _, t := range s.tallies {
		most = max(most, t.evidence)
	}
	// An identifier adds to the evidence of its parts, and must not shut out the records that have only those.
	least := uint16(weakestShare * min(float32(most), evidenceUnit*attainable))
	if words < 2 || len(s.reading.Phrases) > 0 {
		rare, least = 1, 0
	}
	s.matches = s.list(func(matches []uint32) []uint32 {
		// Counting without a branch is three times as fast, since which documents match cannot be predicted.
		matches, n := slices.Grow(matches, len(s.tallies))[:len(s.tallies)], 0
		for doc, t := range s.tallies {
			matches[n] = uint32(doc)
			n += one(t.evidence >= least) & (one(t.words > 1) | one(t.evidence >= rare))
		}
		return matches[:n]
	})
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
