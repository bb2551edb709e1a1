package index

import (
	"math"

	"errdex/index/internal/synonyms"
)

// A synonym's share of what the words themselves are worth.
const (
	synonymOfKeyword  = 0.3
	synonymOfPhrase   = 0.55
	synonymInSentence = 0.7
)

// addSynonyms gives concepts the meanings that the team's list and the built-in one have for their words.
func (s *search) addSynonyms(words []word) error {
	terms := make([]string, len(words))
	for i, w := range words {
		terms[i] = w.term
	}
	var matches []synonyms.Match
	if own := s.state.synonyms.Load(); own != nil {
		matches = own.Find(terms)
	}
	for _, match := range append(matches, synonyms.Everyday().Find(terms)...) {
		if err := s.addMeanings(terms[match.Start:match.End], match.Meanings); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) addMeanings(run []string, meanings [][]string) error {
	// The rarest word of a run holds the meanings of all of it.
	var holder *concept
	var rarity float32
	for _, term := range run {
		if c := s.conceptOf(term); c != nil && !c.extra {
			c.sound, rarity = true, rarity+c.rarity
			if holder == nil || c.rarity > holder.rarity {
				holder = c
			}
		}
	}
	if holder == nil {
		return nil
	}
	share := float32(synonymOfKeyword)
	if s.sentence {
		share = synonymInSentence
	} else if len(run) > 1 {
		share = synonymOfPhrase
	}
	for _, meaning := range meanings {
		if s.hasWay(meaning) {
			continue
		}
		if err := s.addWay(holder, synonym, "", meaning, share, rarity); err != nil {
			return err
		}
	}
	// A word, wherever it stands, beats its synonyms wherever they do. One word of a phrase has no such right.
	if len(run) == 1 && len(holder.ways) > 1 && holder.ways[0].kind == asTyped {
		holder.ways[0].floor = uint8(share * math.MaxUint8)
	}
	return nil
}
