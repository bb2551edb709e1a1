package index

import (
	"math"
	"slices"
	"sync"
)

// saturation is BM25's k1: the weighted count at which a term has half of its greatest effect.
const saturation = 1.2

// weights lists the documents that have a term, in order, with the term's BM25F weight in each, from 1 to 255.
type weights struct {
	// pairs holds the distance from the last document, then the weight. A weight of 0 only covers distance.
	pairs []byte
	count int
	last  uint32
}

func (w *weights) add(doc uint32, weight uint8) {
	for ; doc-w.last > math.MaxUint8; w.last += math.MaxUint8 {
		w.pairs = append(w.pairs, math.MaxUint8, 0)
	}
	w.pairs = append(w.pairs, uint8(doc-w.last), weight)
	w.last = doc
	w.count++
}

func (w weights) all(yield func(doc uint32, weight uint8) bool) {
	doc := uint32(0)
	for i := 1; i < len(w.pairs); i += 2 {
		doc += uint32(w.pairs[i-1])
		if weight := w.pairs[i]; weight != 0 && !yield(doc, weight) {
			return
		}
	}
}

func (w weights) has(wanted uint32) bool {
	for doc := range w.all {
		if doc >= wanted {
			return doc == wanted
		}
	}
	return false
}

// intersect keeps the documents that are in both lists, at the lesser of their weights.
func (w weights) intersect(other weights) (both weights) {
	i, otherDoc, otherWeight := 0, uint32(0), uint8(0)
	for doc, weight := range w.all {
		for ; i < len(other.pairs) && (otherDoc < doc || otherWeight == 0); i += 2 {
			otherDoc, otherWeight = otherDoc+uint32(other.pairs[i]), other.pairs[i+1]
		}
		if otherDoc == doc {
			both.add(doc, min(weight, otherWeight))
		}
	}
	return both
}

// meanLengths holds the mean number of terms in each of textFields, among the documents that have it.
type meanLengths [len(textFields)]float32

type occurrence struct {
	doc   uint32
	count float32
}

var occurrenceBuffers = sync.Pool{New: func() any { return new([len(textFields)][]occurrence) }}

// weigh merges a term's postings in the first few of textFields. Bleve's own scoring has no BM25F.
func (c *Catalogue) weigh(term string, fields int) (merged weights, err error) {
	buffers := occurrenceBuffers.Get().(*[len(textFields)][]occurrence)
	defer occurrenceBuffers.Put(buffers)
	var lists [len(textFields)][]occurrence
	for i, field := range textFields[:fields] {
		list := buffers[i][:0]
		err := c.terms.Occurrences(field.name, term, func(doc uint32, count, length float32) {
			list = append(list, occurrence{doc, field.weight * count / (1 - field.lengthBias + field.lengthBias*length/c.columns.meanLengths[i])})
		})
		if err != nil {
			return merged, err
		}
		buffers[i], lists[i] = list, list
	}
	for {
		doc, count := uint32(math.MaxUint32), float32(0)
		for _, list := range &lists {
			if len(list) > 0 {
				doc = min(doc, list[0].doc)
			}
		}
		if doc == math.MaxUint32 {
			return merged, nil
		}
		for i, list := range &lists {
			if len(list) > 0 && list[0].doc == doc {
				count, lists[i] = count+list[0].count, list[1:]
			}
		}
		merged.add(doc, 1+uint8(254*count/(count+saturation)))
	}
}

// keptAbove is the number of documents above which a term's weights are kept once worked out. Such terms are few,
// and reading their postings would take most of every search. All of them together take about 300 bytes a record.
func keptAbove(docs int) int { return max(200, docs/250) }

// How many of textFields a term is looked for in.
const (
	messageOnly = inMessage + 1
	notSource   = inProse + 1
	anyField    = len(textFields)
)

// weights returns the documents that have a term in the first few of textFields.
func (c *Catalogue) weights(term string, fields int) (weights, error) {
	type key struct {
		term   string
		fields int
	}
	if kept, ok := c.keptWeights.Load(key{term, fields}); ok {
		return kept.(weights), nil
	}
	list, err := c.weigh(term, fields)
	if err == nil && list.count > keptAbove(c.terms.Len) {
		list.pairs = slices.Clone(list.pairs)
		c.keptWeights.Store(key{term, fields}, list)
	}
	return list, err
}

// weightsOfAll returns the documents that have every one of terms.
func (c *Catalogue) weightsOfAll(terms []string, fields int) (all weights, err error) {
	for i, term := range terms {
		list, err := c.weights(term, fields)
		if err != nil || list.count == 0 {
			return weights{}, err
		}
		if i > 0 {
			list = all.intersect(list)
		}
		all = list
	}
	return all, nil
}
