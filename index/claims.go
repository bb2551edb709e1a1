package index

import (
	"context"

	"errdex/index/internal/paste"
)

// claim is a record whose error stands in a text.
type claim struct {
	doc  uint32
	kind MatchType
	Claim
}

func (c *Catalogue) claims(context.Context, *paste.Paste, []uint32) ([]claim, error) { return nil, nil }
