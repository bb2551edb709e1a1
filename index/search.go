package index

import (
	"context"
	"fmt"
	"slices"
)

// search is one query on its way: read the text, match it, claim errors, filter and count, rank, and present.
type search struct {
	*Catalogue
	*scratch
	query   Query
	reading Reading

	concepts []concept
	// typed is true for a person's words, as against a program's output, and sentence for more than maxKeywords of either.
	typed, sentence bool
	// matches holds the documents that the text matches. The query's filters never change it,
	// which is why a facet's counts can be exact.
	matches []uint32
	claimed map[uint32]claim
}

// Search answers a query. Any text up to MaxTextBytes is valid.
func (c *Catalogue) Search(ctx context.Context, q Query) (*Result, error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	s := &search{Catalogue: c, scratch: c.takeScratch(), query: q}
	defer c.returnScratch(s.scratch)

	if err := s.matchText(ctx); err != nil {
		return nil, err
	}
	s.query.Filters = slices.Concat(s.reading.Filters, q.Filters)
	filters := c.resolve(s.query.Filters)
	found := s.filter(s.matches, filters, "")
	result := &Result{Total: len(found), Rows: len(found), Reading: s.reading}
	for _, asked := range q.Facets {
		result.Facets = append(result.Facets, s.count(asked, found, filters))
	}
	if q.Limit == 0 {
		return result, nil
	}
	var err error
	result.Hits, result.Rows, err = s.rank(ctx, found)
	return result, err
}

func (q Query) check() error {
	switch {
	case len(q.Text) > MaxTextBytes:
		return ErrTextTooLong
	case q.Offset < 0 || q.Offset > MaxOffset || q.Limit < 0:
		return fmt.Errorf("the offset must be from 0 to %d", MaxOffset)
	case len(q.Filters) > MaxFilters:
		return fmt.Errorf("a search may have at most %d filters", MaxFilters)
	}
	for _, filter := range q.Filters {
		if filter.Facet != Path && !slices.Contains(Facets(), filter.Facet) {
			return fmt.Errorf("%q is not a filter", filter.Facet)
		}
	}
	for _, asked := range q.Facets {
		if !slices.Contains(Facets(), asked.Facet) || asked.Offset < 0 || asked.Limit < 0 {
			return fmt.Errorf("%q cannot be counted as asked", asked.Facet)
		}
	}
	return nil
}
