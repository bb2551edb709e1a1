package paste

import (
	"slices"
	"sync/atomic"

	"errdex/index/internal/template"
)

const (
	// censusBits sizes the table of counts: 16 MiB. Keys that share a cell only look commoner than they are.
	censusBits = 22
	// maxSpareCount is the most templates that may share a key for it to serve as a second anchor.
	maxSpareCount = 100
)

// Census counts how many templates hold each key, so that each can be indexed under its rarest.
type Census struct {
	counts []atomic.Uint32
}

// NewCensus returns an empty census.
func NewCensus() *Census { return &Census{counts: make([]atomic.Uint32, 1<<censusBits)} }

func (c *Census) cell(k Key) *atomic.Uint32 { return &c.counts[k>>(64-censusBits)] }

// Add counts a template's keys. It is safe for concurrent use.
func (c *Census) Add(t template.Template) {
	for _, k := range compile(t).keys {
		c.cell(k.key).Add(1)
	}
}

// Anchors returns the terms to index a template under: its rarest key, and the rarest near each end,
// so that it is still found when a paste cuts it or a wrap breaks a word. Add every template first.
func (c *Census) Anchors(t template.Template) []string {
	all := compile(t).keys
	keys := slices.DeleteFunc(slices.Clone(all), func(k patternKey) bool { return k.glued })
	if len(all) == 0 {
		return nil
	}
	anchors := []string{c.rarest(all).String()}
	if len(keys) == 0 {
		return anchors
	}
	anchors = append(anchors, c.rarest(keys).String())
	third := min(len(keys), max(2, len(keys)/3))
	for _, end := range [][]patternKey{keys[:third], keys[len(keys)-third:]} {
		if key := c.rarest(end); c.cell(key).Load() <= maxSpareCount {
			anchors = append(anchors, key.String())
		}
	}
	slices.Sort(anchors)
	return slices.Compact(anchors)
}

// rarest prefers a pair to a word that is as rare, since fewer pastes hold it by chance.
func (c *Census) rarest(keys []patternKey) Key {
	cost := func(k patternKey) int {
		if k.word == "" {
			return int(c.cell(k.key).Load())
		}
		return 2*int(c.cell(k.key).Load()) + 1
	}
	return slices.MinFunc(keys, func(a, b patternKey) int { return cost(a) - cost(b) }).key
}
