package index

import (
	"cmp"
	"context"
	"slices"

	"errdex/index/internal/analysis"
	"errdex/index/internal/template"
)

// maxPhraseChecks bounds the records that are read to find a phrase, since the index keeps no positions.
const maxPhraseChecks = 1000

// applyPhrases keeps the matches that have every phrase and nothing excluded.
// One that has all the words of either, but was not checked, is left out.
func (s *search) applyPhrases(ctx context.Context) error {
	for _, phrase := range s.reading.Phrases {
		with, _, err := s.splitByPhrase(ctx, phrase)
		if s.matches = with; err != nil {
			return err
		}
	}
	for _, phrase := range s.reading.Excluded {
		_, without, err := s.splitByPhrase(ctx, phrase)
		if s.matches = without; err != nil {
			return err
		}
	}
	return nil
}

func (s *search) splitByPhrase(ctx context.Context, phrase string) (with, without []uint32, err error) {
	terms := analysis.Terms(phrase)
	likely, without, err := s.splitByWords(phrase)
	if err != nil || len(terms) < 2 {
		return likely, without, err
	}
	s.reading.PhraseCapped = s.reading.PhraseCapped || len(likely) > maxPhraseChecks
	for _, doc := range s.best(likely, maxPhraseChecks) {
		record, err := s.record(doc)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(partsOf(record, template.Parse(record.ErrorMessage)), func(p part) bool { return analysis.HasPhrase(p.text, terms) }) {
			with = append(with, doc)
		} else {
			without = append(without, doc)
		}
	}
	slices.Sort(with)
	slices.Sort(without)
	return with, without, nil
}

// splitByWords splits the matches into those that have all the words of text and those that do not.
func (s *search) splitByWords(text string) (with, without []uint32, err error) {
	terms := analysis.TellingTerms(text)
	if len(terms) == 0 {
		terms = analysis.Terms(text)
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
