package index

import (
	"errors"

	"errdex/data"
)

// Find returns the record, live or retired, that a link names. A slug may be cut short if only one starts so.
func (c *Catalogue) Find(link data.Link) (*data.Record, error) {
	if link.ID != "" {
		number, ok := c.records.Number(link.ID)
		if !ok {
			return nil, ErrNotFound
		}
		return c.records.Record(number)
	}
	wanted := data.LinkKey(link.Repo, link.Slug)
	var terms []string
	err := c.terms.Terms(fieldLink, wanted, func(term string) bool {
		terms = append(terms, term)
		return len(terms) < 2
	})
	if err != nil {
		return nil, err
	}
	if id, ok := c.records.Meta.FormerLinks[wanted]; ok && (len(terms) == 0 || terms[0] != wanted) {
		return c.Find(data.Link{ID: id})
	}
	if len(terms) == 0 || len(terms) > 1 && terms[0] != wanted {
		return nil, ErrNotFound
	}
	// Where records share a slug, a live one comes before a retired one, then the lowest id.
	order := func(doc uint32) int {
		number := int(c.columns.number[doc])
		if c.records.Retired(number) {
			return number + c.records.Len()
		}
		return number
	}
	first := 2 * c.records.Len()
	err = c.terms.Docs(fieldLink, terms[0], func(doc uint32) bool {
		first = min(first, order(doc))
		return true
	})
	if err != nil {
		return nil, err
	}
	return c.records.Record(first % c.records.Len())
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
