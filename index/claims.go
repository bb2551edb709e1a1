package index

import (
	"context"
	"slices"

	"errdex/index/internal/analysis"
	"errdex/index/internal/paste"
)

// leadingRecords is how many records of one error come before the next error,
// so that a message which many projects share does not push the others off the page.
const leadingRecords = 3

// claim is a record whose error stands in a text.
type claim struct {
	doc  uint32
	kind MatchType
	Claim
}

// claims returns the records whose errors stand in a text, the likeliest cause first.
// likely are good word matches, which are tried as well as the records that the text's anchors lead to.
// If nothing is sure, near misses come as Fuzzy: they rank first but are not claimed.
func (c *Catalogue) claims(ctx context.Context, text *paste.Paste, likely []uint32) ([]claim, error) {
	found, err := paste.NewFinder(pasteCatalogue{Catalogue: c}).Find(ctx, text, likely)
	var leading, rest []paste.Match
	for _, records := range found {
		n := min(len(records), leadingRecords)
		leading, rest = append(leading, records[:n]...), append(rest, records[n:]...)
	}
	var claims []claim
	for _, match := range slices.Concat(leading, rest) {
		claimed := claim{match.Doc, Pattern, Claim{Line: match.Line, LineNumber: match.LineNumber}}
		switch {
		case !match.Sure:
			claimed.kind = Fuzzy
		case match.ByCode:
			claimed.kind = ExactCode
		}
		for _, value := range match.Values {
			claimed.Values = append(claimed.Values, Value(value))
		}
		claims = append(claims, claimed)
	}
	return claims, err
}

// pasteCatalogue shows the records that pass some filters to a paste.Finder.
type pasteCatalogue struct {
	*Catalogue
	choices []choice
}

func (c pasteCatalogue) Anchored(term string, limit int) ([]uint32, error) {
	return c.firstWith(fieldAnchor, term, limit)
}

func (c pasteCatalogue) Coded(code string, limit int) ([]uint32, error) {
	return c.firstWith(fieldCode, code, limit)
}

func (c pasteCatalogue) firstWith(field, term string, limit int) (docs []uint32, err error) {
	err = c.terms.Docs(field, term, func(doc uint32) bool {
		docs = append(docs, doc)
		return len(docs) < limit || len(c.choices) > 0
	})
	for _, ch := range c.choices {
		if len(docs) > 0 {
			docs = c.columns.facets[ch.facet].Keep(nil, docs, ch.values)
		}
	}
	return docs[:min(len(docs), limit)], err
}

func (c pasteCatalogue) Entry(doc uint32) (paste.Entry, error) {
	o := c.outline(doc)
	standing := int64(c.columns.quality[doc])
	if c.preferred(doc) {
		standing += maxQuality + 1
	}
	// A record's number settles ties the same way after any rebuild, which its document does not.
	standing = standing<<32 - int64(c.columns.number[doc])
	return paste.Entry{Message: o.message, Code: o.code, Class: o.class, Repo: o.repo, Path: o.path, Standing: standing}, nil
}

func (c pasteCatalogue) Frequency(word string) int {
	return c.terms.Count(fieldMessage, analysis.Term(word))
}

func (c pasteCatalogue) Size() int { return c.info.Records }
