// Package normal turns an object, as somebody wrote it, into a record.
package normal

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errdex/data"
	"errdex/data/source/internal/split"
)

// Record normalises the known keys among members, keeps the others, and adds defaults and a missing id.
// A missing slug stays missing, since it depends on the project's other records: see WithSlug.
func Record(members []split.Member) (*data.Record, error) {
	var draft draft
	for _, member := range members {
		if err := draft.add(member); err != nil {
			return nil, err
		}
	}
	if err := draft.complete(); err != nil {
		return nil, err
	}
	return data.Decode(draft.json())
}

// WithSlug decodes the JSON of a record that had no slug, with this one added.
func WithSlug(normalised []byte, slug string) (*data.Record, error) {
	return data.Decode(slices.Concat(normalised[:len(normalised)-1], []byte(`,"slug":`), quote(slug), []byte("}")))
}

// draft is a record whose keys are in the order of its source.
type draft struct {
	entries []entry
}

type entry struct {
	// field is nil for an unknown key.
	field      *field
	key, value []byte
	// misspelt says that the source wrote the field's key in some other way.
	misspelt bool
}

func (d *draft) find(f *field) *entry {
	for i := range d.entries {
		if d.entries[i].field == f {
			return &d.entries[i]
		}
	}
	return nil
}

func (d *draft) add(member split.Member) error {
	if d.entries == nil {
		d.entries = make([]entry, 0, len(fields))
	}
	f := fieldFor(member.Key)
	if f == nil {
		return d.keep(member.Key, member.Value)
	}
	added := entry{field: f, key: member.Key, value: member.Value, misspelt: string(member.Key) != f.key}
	earlier := d.find(f)
	switch {
	case earlier == nil:
		d.entries = append(d.entries, added)
	case isNull(added.value) || bytes.Equal(earlier.value, added.value):
	case isNull(earlier.value):
		*earlier = added
	case earlier.misspelt == added.misspelt:
		return fmt.Errorf("%s is given twice, as %s and as %s", f.key, excerpt(earlier.value), excerpt(added.value))
	default:
		if earlier.misspelt {
			*earlier, added = added, *earlier
		}
		return d.keepOriginal(f, added.value)
	}
	return nil
}

// keep passes an unknown key through.
func (d *draft) keep(key, value []byte) error {
	value, err := oneLine(value)
	if err != nil {
		return fmt.Errorf("%s is %w", excerpt(quote(string(key))), err)
	}
	d.entries = append(d.entries, entry{key: key, value: value})
	return nil
}

// keepOriginal holds a value that cannot stand under its field's key, as originalId does an id.
func (d *draft) keepOriginal(f *field, value []byte) error {
	return d.keep([]byte("original"+strings.ToUpper(f.key[:1])+f.key[1:]), value)
}

func (d *draft) complete() error {
	for i := range d.entries {
		e := &d.entries[i]
		if e.field == nil || isNull(e.value) {
			continue
		}
		value, err := e.field.normalise(e.value)
		if err != nil {
			return fmt.Errorf("%s is %s: %w", e.field.key, excerpt(e.value), err)
		}
		e.value = value
	}
	for _, f := range fields {
		if f.fallback == "" {
			continue
		}
		if e := d.find(f); e == nil || isNull(e.value) {
			d.set(f, []byte(f.fallback))
		}
	}
	if err := cmp.Or(d.require(repoField), d.require(messageField)); err != nil {
		return err
	}
	if d.text(slugField) == "" {
		d.entries = slices.DeleteFunc(d.entries, func(e entry) bool { return e.field == slugField })
	}
	return d.completeID()
}

func (d *draft) require(f *field) error {
	if strings.TrimSpace(d.text(f)) != "" {
		return nil
	}
	if d.find(f) != nil {
		return errors.New(f.key + " is empty")
	}
	return errors.New(f.key + " is missing: a record needs repo and errorMessage")
}

func (d *draft) completeID() error {
	given := d.text(idField)
	if data.IsID(given) {
		return nil
	}
	if id := strings.ToLower(strings.TrimSpace(given)); data.IsID(id) {
		d.set(idField, quote(id))
		return nil
	}
	d.set(idField, quote(data.DeriveID(d.text(repoField), d.text(codeField), d.text(messageField), d.text(pathField))))
	if given == "" {
		return nil
	}
	return d.keepOriginal(idField, quote(given))
}

func (d *draft) text(f *field) string {
	if e := d.find(f); e != nil && !isNull(e.value) {
		return unquote(e.value)
	}
	return ""
}

func (d *draft) set(f *field, value []byte) {
	if e := d.find(f); e != nil {
		e.value = value
		return
	}
	d.entries = append(d.entries, entry{field: f, key: []byte(f.key), value: value})
}

func (d *draft) json() []byte {
	size := 1
	for _, e := range d.entries {
		size += len(e.key) + len(e.value) + len(`,"":`)
	}
	line := make([]byte, 0, size)
	for _, e := range d.entries {
		line = append(line, ',')
		if e.field != nil {
			line = append(append(append(line, '"'), e.field.key...), '"')
		} else {
			line = append(line, quote(string(e.key))...)
		}
		line = append(append(line, ':'), e.value...)
	}
	line[0] = '{'
	return append(line, '}')
}
