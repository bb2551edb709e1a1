package index

import "slices"

// rankKey orders by a measure, and puts the lower number first among equals.
func rankKey(measure, number uint32) uint64 { return uint64(measure)<<32 | uint64(^number) }

func keyedNumber(key uint64) uint32 { return ^uint32(key) }

// highest keeps the highest few of many keys.
type highest struct {
	size  int
	keys  []uint64
	floor uint64
}

func (h *highest) offer(key uint64) {
	if key > h.floor {
		h.keep(key)
	}
}

func (h *highest) keep(key uint64) {
	if h.keys = append(h.keys, key); len(h.keys) > 2*h.size+16 {
		h.floor = ^uint64(0)
		if keys := h.sorted(); len(keys) > 0 {
			h.floor = keys[len(keys)-1]
		}
	}
}

// sorted returns the keys, highest first.
func (h *highest) sorted() []uint64 {
	slices.Sort(h.keys)
	slices.Reverse(h.keys)
	h.keys = h.keys[:min(h.size, len(h.keys))]
	return h.keys
}
