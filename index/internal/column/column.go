// Package column keeps a facet's values by document, for filtering and counting without the index.
package column

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Column numbers a facet's values from the most frequent, and lists each document's numbers.
// Its fields are exported to be saved.
type Column struct {
	Names  []string
	Totals []uint32
	// Document d has Values[Starts[d]:Starts[d+1]]. Where none has several, there are no Starts:
	// Values[d] is its value, or len(Names) if it has none.
	Starts, Values []uint32

	once   sync.Once
	folded []string
	byName map[string][]uint32
}

// Posting is a value and the documents that have it.
type Posting struct {
	Name string
	Docs []uint32
}

// New lays out the postings of a facet over docs documents.
func New(docs int, postings []Posting) *Column {
	slices.SortFunc(postings, func(a, b Posting) int {
		return cmp.Or(cmp.Compare(len(b.Docs), len(a.Docs)), cmp.Compare(a.Name, b.Name))
	})
	c := &Column{Starts: make([]uint32, docs+1)}
	for _, posting := range postings {
		c.Names = append(c.Names, posting.Name)
		c.Totals = append(c.Totals, uint32(len(posting.Docs)))
		for _, doc := range posting.Docs {
			c.Starts[doc+1]++
		}
	}
	if slices.Max(c.Starts) <= 1 {
		c.Starts, c.Values = nil, slices.Repeat([]uint32{uint32(len(postings))}, docs)
		for value, posting := range postings {
			for _, doc := range posting.Docs {
				c.Values[doc] = uint32(value)
			}
		}
		return c
	}
	for doc := range docs {
		c.Starts[doc+1] += c.Starts[doc]
	}
	c.Values = make([]uint32, c.Starts[docs])
	next := slices.Clone(c.Starts)
	for value, posting := range postings {
		for _, doc := range posting.Docs {
			c.Values[next[doc]] = uint32(value)
			next[doc]++
		}
	}
	return c
}

// Of returns a document's values.
func (c *Column) Of(doc uint32) []uint32 {
	if c.Starts != nil {
		return c.Values[c.Starts[doc]:c.Starts[doc+1]]
	}
	if int(c.Values[doc]) == len(c.Names) {
		return nil
	}
	return c.Values[doc : doc+1]
}

// NameOf returns the name of a document's first value, if it has one.
func (c *Column) NameOf(doc uint32) string {
	for _, value := range c.Of(doc) {
		return c.Names[value]
	}
	return ""
}

// Folded returns the names in lower case.
func (c *Column) Folded() []string {
	c.once.Do(func() {
		c.folded = make([]string, len(c.Names))
		c.byName = make(map[string][]uint32, len(c.Names))
		for value, name := range c.Names {
			c.folded[value] = strings.ToLower(name)
			c.byName[c.folded[value]] = append(c.byName[c.folded[value]], uint32(value))
		}
	})
	return c.folded
}

// Find returns the value that has a name: in that very spelling if there is one, or else in any letter case.
func (c *Column) Find(name string) (uint32, bool) {
	c.Folded()
	values := c.byName[strings.ToLower(name)]
	if len(values) == 0 {
		return 0, false
	}
	exact := slices.IndexFunc(values, func(value uint32) bool { return c.Names[value] == name })
	return values[max(0, exact)], true
}

// Keep appends to kept those of docs that have one of the values.
func (c *Column) Keep(kept, docs, values []uint32) []uint32 {
	wanted := make([]uint64, len(c.Names)/64+1)
	for _, value := range values {
		wanted[value/64] |= 1 << (value % 64)
	}
	for _, doc := range docs {
		for _, value := range c.Of(doc) {
			if wanted[value/64]&(1<<(value%64)) != 0 {
				kept = append(kept, doc)
				break
			}
		}
	}
	return kept
}

// Count adds the values of docs to counts, which has a place for each value.
func (c *Column) Count(counts, docs []uint32) {
	for _, doc := range docs {
		for _, value := range c.Of(doc) {
			counts[value]++
		}
	}
}
