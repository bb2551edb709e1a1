package index

// scratch is the memory of one search, kept for the next. Its slices are all zero between searches.
type scratch struct {
	// tallies, strongest and groupBest have a place for each document; counts has one for each value of any facet.
	tallies   []tally
	strongest []strongest
	groupBest []uint64
	counts    []uint32

	// turn counts the concepts that have used strongest.
	turn uint16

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
	if s.turn > 0 {
		clear(s.strongest)
	}
	s.lent, s.turn = 0, 0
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
