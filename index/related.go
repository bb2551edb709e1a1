package index

import (
	"cmp"
	"context"
	"slices"

	"errdex/data"
	"errdex/index/internal/analysis"
	"errdex/index/internal/template"
)

const (
	maxRelated = 5
	// similarWords is how many of a message's rarest words find its like, and similarCandidates how many are compared.
	similarWords      = 6
	similarCandidates = 60
	// minSimilarity is the least share of two messages' words that they must have in common.
	minSimilarity = 0.3
	// sameFileCandidates bounds the records of a file that are read to find the nearest lines.
	sameFileCandidates = 60
)

// Related holds the live records near another.
type Related struct {
	// SameFile has the nearest records of the same file, by line, and SameFileCount counts all the others in it.
	SameFile      []*data.Record
	SameFileCount int
	// Similar has the records, not among those, whose messages are most alike.
	Similar []*data.Record
}

// Related finds the records near r, which may be retired.
func (c *Catalogue) Related(ctx context.Context, r *data.Record) (related Related, err error) {
	number, ok := c.records.Number(r.ID)
	if !ok {
		return related, ErrNotFound
	}
	s := &search{Catalogue: c, scratch: c.takeScratch()}
	defer c.returnScratch(s.scratch)
	if related.SameFile, related.SameFileCount, err = s.sameFile(r, c.docOf[number]); err != nil {
		return related, err
	}
	related.Similar, err = s.similar(ctx, r, append([]*data.Record{r}, related.SameFile...))
	return related, err
}

func (s *search) sameFile(r *data.Record, self uint32) (nearest []*data.Record, count int, err error) {
	var docs []uint32
	err = s.terms.Docs(string(Path), r.FilePath, func(doc uint32) bool {
		if doc != self {
			docs = append(docs, doc)
		}
		return true
	})
	if err != nil {
		return nil, 0, err
	}
	docs = s.filter(docs, s.resolve([]Filter{{Repo, r.Repo}}), "")
	// Lines are not in the index, so of a very long file only some records are considered.
	for _, doc := range s.best(docs, sameFileCandidates) {
		record, err := s.record(doc)
		if err != nil {
			return nil, 0, err
		}
		nearest = append(nearest, record)
	}
	distance := func(other *data.Record) int { return max(other.LineNumber-r.LineNumber, r.LineNumber-other.LineNumber) }
	slices.SortStableFunc(nearest, func(a, b *data.Record) int { return cmp.Compare(distance(a), distance(b)) })
	nearest = nearest[:min(len(nearest), maxRelated)]
	slices.SortStableFunc(nearest, func(a, b *data.Record) int { return cmp.Compare(a.LineNumber, b.LineNumber) })
	return nearest, len(docs), nil
}

func messageTerms(message string) []string {
	terms := analysis.TellingTerms(template.Parse(message).Literal())
	slices.Sort(terms)
	return slices.Compact(terms)
}

func (s *search) similar(ctx context.Context, r *data.Record, shown []*data.Record) (similar []*data.Record, err error) {
	terms := messageTerms(r.ErrorMessage)
	rarest, holders := slices.Clone(terms[:min(len(terms), maxConcepts)]), map[string]int{}
	for _, term := range rarest {
		holders[term] = s.terms.Count(fieldMessage, term)
	}
	slices.SortStableFunc(rarest, func(a, b string) int { return cmp.Compare(holders[a], holders[b]) })
	for _, term := range rarest[:min(len(rarest), similarWords)] {
		list, err := s.weights(term, messageOnly)
		if err != nil {
			return nil, err
		}
		s.concepts = append(s.concepts, concept{rarity: s.rarity(holders[term]), ways: []way{{weights: list, worth: s.rarity(holders[term])}}})
	}
	if err := s.score(ctx); err != nil {
		return nil, err
	}

	docs, likeness := s.best(s.matches, similarCandidates), map[uint32]float64{}
	for _, doc := range docs {
		likeness[doc] = overlap(terms, messageTerms(s.outline(doc).message))
	}
	slices.SortStableFunc(docs, func(a, b uint32) int { return cmp.Compare(likeness[b], likeness[a]) })
	for _, doc := range docs {
		if len(similar) == maxRelated || likeness[doc] < minSimilarity {
			break
		}
		record, err := s.record(doc)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(shown, func(other *data.Record) bool { return other.ID == record.ID }) {
			similar = append(similar, record)
		}
	}
	return similar, nil
}

// overlap is Dice's coefficient of two sorted sets.
func overlap(a, b []string) float64 {
	shared := 0
	for _, term := range a {
		if _, ok := slices.BinarySearch(b, term); ok {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a)+len(b)))
}
