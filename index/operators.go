package index

import (
	"context"
	"slices"

	"errdex/data"
	"errdex/index/internal/analysis"
	"errdex/index/internal/template"
)

// maxPhraseChecks bounds the records that are read to find a phrase, since the index keeps no positions.
const maxPhraseChecks = 1000

// havingAll splits the matches into those that have all the words of text and those that do not.
func (s *search) havingAll(text string) (with, without []uint32, err error) {
	terms := analysis.Terms(text)
	if telling := slices.DeleteFunc(slices.Clone(terms), analysis.IsStop); len(telling) > 0 {
		terms = telling
	}
	holders, err := s.weightsOfAll(terms, anyField)
	rest := s.matches
	for doc := range holders.all {
		at, found := slices.BinarySearch(rest, doc)
		without, rest = append(without, rest[:at]...), rest[at:]
		if found {
			with, rest = append(with, doc), rest[1:]
		}
	}
	return with, append(without, rest...), err
}

func (s *search) dropExcluded() (err error) {
	for _, words := range s.reading.Excluded {
		if _, s.matches, err = s.havingAll(words); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) keepPhrases(ctx context.Context) (err error) {
	var phrases [][]string
	for _, phrase := range s.reading.Phrases {
		if s.matches, _, err = s.havingAll(phrase); err != nil {
			return err
		}
		if terms := analysis.Terms(phrase); len(terms) > 1 {
			phrases = append(phrases, terms)
		}
	}
	if len(phrases) == 0 {
		return nil
	}
	s.reading.PhraseCapped = len(s.matches) > maxPhraseChecks
	candidates := s.best(s.matches, maxPhraseChecks)
	s.matches = nil
	for _, doc := range candidates {
		record, err := s.record(doc)
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if hasPhrases(record, phrases) {
			s.matches = append(s.matches, doc)
		}
	}
	slices.Sort(s.matches)
	return nil
}

func hasPhrases(record *data.Record, phrases [][]string) bool {
	parts := partsOf(record, template.Parse(record.ErrorMessage))
	for _, phrase := range phrases {
		if !slices.ContainsFunc(parts, func(p part) bool { return analysis.HasPhrase(p.text, phrase) }) {
			return false
		}
	}
	return true
}
