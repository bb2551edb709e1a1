package index

import (
	"slices"
	"strings"

	"errdex/data/source"
	"errdex/index/internal/column"
)

// choice is the values that a query's filters choose in one facet.
type choice struct {
	facet  Facet
	values []uint32
}

func (c *Catalogue) resolve(filters []Filter) (choices []choice) {
	for _, filter := range filters {
		at := slices.IndexFunc(choices, func(ch choice) bool { return ch.facet == filter.Facet })
		if at < 0 {
			at, choices = len(choices), append(choices, choice{facet: filter.Facet})
		}
		choices[at].values = append(choices[at].values, c.valuesOf(filter)...)
	}
	return choices
}

func (c *Catalogue) valuesOf(filter Filter) (values []uint32) {
	facet := c.columns.facets[filter.Facet]
	wanted, fits := strings.ToLower(filter.Value), strings.Contains
	switch {
	case filter.Facet == Repo && strings.Contains(wanted, "*"):
		fits = func(repo, pattern string) bool { return source.MatchRepo([]string{pattern}, repo) }
	case filter.Facet != Path:
		if value, ok := facet.Find(filter.Value); ok {
			return []uint32{value}
		}
		return nil
	}
	for value, name := range facet.Folded() {
		if fits(name, wanted) {
			values = append(values, uint32(value))
		}
	}
	return values
}

// filter keeps the documents that pass every choice but the one on the facet except.
func (s *search) filter(docs []uint32, choices []choice, except Facet) []uint32 {
	for _, ch := range choices {
		if ch.facet != except {
			docs = s.list(func(kept []uint32) []uint32 { return s.columns.facets[ch.facet].Keep(kept, docs, ch.values) })
		}
	}
	return docs
}

// count counts a facet over the matches that pass the filters of the other facets. found pass them all.
func (s *search) count(asked FacetQuery, found []uint32, choices []choice) FacetCounts {
	facet := s.columns.facets[asked.Facet]
	if slices.ContainsFunc(choices, func(ch choice) bool { return ch.facet == asked.Facet }) {
		found = s.filter(s.matches, choices, asked.Facet)
	}
	counts := facet.Totals
	if len(found) < len(s.live) {
		counts = s.counts[:len(facet.Names)]
		defer clear(counts)
		facet.Count(counts, found)
	}
	page := pageOfValues(facet, counts, asked)
	for _, filter := range s.query.Filters {
		if filter.Facet != asked.Facet {
			continue
		}
		chosen := FacetValue{Value: filter.Value}
		for _, value := range s.valuesOf(filter) {
			chosen.Count += int(counts[value])
		}
		page.Chosen = append(page.Chosen, chosen)
	}
	return page
}

func pageOfValues(facet *column.Column, counts []uint32, asked FacetQuery) FacetCounts {
	page, missing := FacetCounts{Facet: asked.Facet}, -1
	if value, ok := facet.Find(NoFamily); ok && asked.Facet == Family && facet.Names[value] == NoFamily {
		page.Missing, missing = int(counts[value]), int(value)
	}
	words, names := strings.Fields(strings.ToLower(asked.Contains)), facet.Folded()
	top := highest{size: min(asked.Offset, len(counts)) + asked.Limit}
	for value, count := range counts {
		if count == 0 || value == missing || len(words) > 0 && !containsAll(names[value], words) {
			continue
		}
		page.Distinct++
		top.offer(rankKey(count, uint32(value)))
	}
	keys := top.sorted()
	for _, key := range keys[min(asked.Offset, len(keys)):] {
		value := keyedNumber(key)
		page.Values = append(page.Values, FacetValue{facet.Names[value], int(counts[value])})
	}
	return page
}

func containsAll(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
