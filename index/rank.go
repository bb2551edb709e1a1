package index

import (
	"cmp"
	"context"
	"math"
	"slices"
)

const (
	// rerankWindow is how many of the best matches are read and ranked again by where their words stand.
	// It is the same for every page, so that pages neither repeat nor skip a record.
	rerankWindow = 30
	// maxFoldedShown is how many folded records a hit carries.
	maxFoldedShown = 3
)

// key orders documents by score, and equals by id, so that the order is the same after any rebuild.
func (s *search) key(doc uint32) uint64 {
	// The constant lets lift alone order a list that has no words.
	score := (s.tallies[doc].score + 1e-6) * s.lift[doc]
	return rankKey(math.Float32bits(score), s.columns.number[doc])
}

// best returns the n best of docs, in order.
func (s *search) best(docs []uint32, n int) []uint32 {
	top := highest{size: n}
	for _, doc := range docs {
		top.offer(s.key(doc))
	}
	keys := top.sorted()
	best := make([]uint32, len(keys))
	for i, key := range keys {
		best[i] = s.docOf[keyedNumber(key)]
	}
	return best
}

// rank returns the page of hits that the query asks for, and the number of rows on all pages.
func (s *search) rank(ctx context.Context, found []uint32) ([]Hit, int, error) {
	rows := found
	if s.query.Fold {
		rows = s.bestOfEachGroup(found)
	}
	first, end := s.query.Offset, s.query.Offset+s.query.Limit
	window := 0
	if len(s.concepts) > 0 && first < rerankWindow {
		window = rerankWindow
	}
	docs := s.best(rows, max(end, window))
	if window == 0 {
		docs, first, end = docs[min(first, len(docs)):], 0, s.query.Limit
	}
	marker := s.newMarker()
	candidates := make([]*candidate, len(docs))
	for i, doc := range docs {
		record, err := s.record(doc)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, 0, err
		}
		candidates[i] = marker.read(doc, record)
		candidates[i].score = s.tallies[doc].score
		if _, claimed := s.claimed[doc]; i < window && !claimed {
			candidates[i].score += s.closeness(candidates[i])
		}
		candidates[i].score *= s.lift[doc]
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })

	hits := s.present(marker, candidates[:min(end, len(candidates))], first)
	if s.query.Fold && len(rows) < len(found) {
		if err := s.attachFolded(hits, candidates[min(first, len(candidates)):], found); err != nil {
			return nil, 0, err
		}
	}
	return hits, len(rows), nil
}

func (s *search) bestOfEachGroup(docs []uint32) []uint32 {
	groups := s.columns.group
	for _, doc := range docs {
		s.groupBest[groups[doc]] = max(s.groupBest[groups[doc]], s.key(doc))
	}
	return s.list(func(rows []uint32) []uint32 {
		for _, doc := range docs {
			if best := &s.groupBest[groups[doc]]; *best != 0 {
				rows, *best = append(rows, s.docOf[keyedNumber(*best)]), 0
			}
		}
		return rows
	})
}

func (s *search) attachFolded(hits []Hit, shown []*candidate, found []uint32) error {
	// For now, groupBest holds one more than the place of each group's hit.
	groups, folded := s.columns.group, make([][]uint32, len(hits))
	for i := range hits {
		s.groupBest[groups[shown[i].doc]] = uint64(i + 1)
	}
	for _, doc := range found {
		if place := s.groupBest[groups[doc]]; place > 0 && doc != shown[place-1].doc {
			folded[place-1] = append(folded[place-1], doc)
		}
	}
	for i := range hits {
		s.groupBest[groups[shown[i].doc]] = 0
	}
	for i, docs := range folded {
		hits[i].FoldedCount = len(docs)
		for _, doc := range s.best(docs, maxFoldedShown) {
			record, err := s.record(doc)
			if err != nil {
				return err
			}
			hits[i].Folded = append(hits[i].Folded, record)
		}
	}
	return nil
}

// present turns the candidates from first on into hits. Those before them only cap their scores.
func (s *search) present(marker *marker, candidates []*candidate, first int) (hits []Hit) {
	var attainable float32
	for _, c := range s.concepts {
		attainable += c.rarity
	}
	ceiling := 1.0
	for i, c := range candidates {
		hit := Hit{Record: c.record, Type: Fuzzy}
		switch found, claimed := s.claimed[c.doc]; {
		case claimed && found.kind == ExactCode:
			hit.Type, hit.Claim, hit.Score = ExactCode, &found.Claim, 1
		case claimed && found.kind == Pattern:
			hit.Type, hit.Claim, hit.Score = Pattern, &found.Claim, 0.97
		case s.reading.Linked != nil:
			hit.Score = 1
		case attainable > 0:
			// Words alone stay below a claim, however well they fit.
			hit.Score = 0.9 * math.Tanh(1.5*float64(c.score/attainable))
		}
		ceiling = min(ceiling, math.Round(hit.Score*1000)/1000)
		if hit.Score = ceiling; i >= first {
			hit.Message, hit.Passage = marker.message(c.template), s.passage(c)
			hits = append(hits, hit)
		}
	}
	return hits
}
