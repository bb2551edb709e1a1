package index

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"errdex/data"
)

// search is one query on its way: read the text, match it, claim errors, filter and count, rank, and present.
type search struct {
	*Catalogue
	*scratch
	query   Query
	reading Reading

	concepts []concept
	// sentence is true for more than maxKeywords telling words.
	sentence bool
	// matches holds the documents that the text matches. The query's filters never change it,
	// which is why a facet's counts can be exact.
	matches []uint32
	// everything is true while matches is all the live documents.
	everything bool
	claimed    map[uint32]claim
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
	filters := c.resolve(q.Filters)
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

// maxLinkBytes is longer than any address of a record.
const maxLinkBytes = 2000

// matchLink answers a text that is a record's id or address with that record alone.
func (s *search) matchLink() (bool, error) {
	if len(s.query.Text) > maxLinkBytes {
		return false, nil
	}
	link, ok := data.ParseLink(s.query.Text)
	if !ok {
		return false, nil
	}
	record, err := s.Find(link)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	s.reading.Linked, s.reading.Shareable = record, true
	if number, _ := s.records.Number(record.ID); !record.Retired() {
		s.matches = []uint32{s.docOf[number]}
	}
	return true, nil
}

// scratch is the memory of one search, kept for the next. Its slices are all zero between searches.
type scratch struct {
	// tallies, strongest and groupBest have a place for each document; counts has one for each value of any facet.
	tallies   []tally
	strongest []strongest
	groupBest []uint64
	counts    []uint32

	// lists holds spare lists of documents, of which the first lent are in use.
	lists [][]uint32
	lent  int
}

func (c *Catalogue) takeScratch() *scratch {
	if s, ok := c.scratch.Get().(*scratch); ok {
		return s
	}
	values := 0
	for _, facet := range Facets() {
		values = max(values, len(c.columns.facets[facet].Names))
	}
	docs := c.terms.Len
	return &scratch{
		tallies: make([]tally, docs), strongest: make([]strongest, docs),
		groupBest: make([]uint64, docs), counts: make([]uint32, values),
	}
}

func (c *Catalogue) returnScratch(s *scratch) {
	clear(s.tallies)
	s.lent = 0
	c.scratch.Put(s)
}

// list lends fill an empty list of documents, and returns it filled. It is valid until the search ends.
func (s *scratch) list(fill func(empty []uint32) []uint32) []uint32 {
	if s.lent == len(s.lists) {
		s.lists = append(s.lists, nil)
	}
	slot := s.lent
	s.lent++
	s.lists[slot] = fill(s.lists[slot][:0])
	return s.lists[slot]
}
