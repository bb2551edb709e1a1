package index

import (
	"math"

	"errdex/index/internal/synonyms"
)

const (
	// maxSynonyms bounds the meanings of one word.
	maxSynonyms = 16
	// These are shares of what the word itself is worth.
	synonymOfKeyword  = 0.3
	synonymInSentence = 0.7
)

// addSynonyms gives concepts the meanings that the team's list and the built-in one have for their words.
func (s *search) addSynonyms(words []word) error {
	share := float32(synonymOfKeyword)
	if s.sentence {
		share = synonymInSentence
	}
	terms := make([]string, len(words))
	for i, w := range words {
		terms[i] = w.term
	}
	var matches []synonyms.Match
	if own := s.state.synonyms.Load(); own != nil {
		matches = own.Find(terms)
	}
	for _, match := range append(matches, synonyms.Everyday().Find(terms)...) {
		// The rarest word of a run stands for all of it.
		var holder *concept
		for _, term := range terms[match.Start:match.End] {
			if c := s.conceptOf(term); c != nil && (holder == nil || c.rarity > holder.rarity) {
				holder = c
			}
		}
		for _, meaning := range match.Meanings {
			if holder == nil || len(holder.ways) > maxSynonyms {
				break
			}
			if s.hasWay(meaning) {
				continue
			}
			if err := s.addWay(holder, synonym, "", meaning, share); err != nil {
				return err
			}
		}
		// The word itself, wherever it stands, beats its synonyms wherever they do.
		if holder != nil && len(holder.ways) > 1 && holder.ways[0].kind == asTyped {
			holder.ways[0].floor = uint8(share * math.MaxUint8)
		}
	}
	return nil
}
