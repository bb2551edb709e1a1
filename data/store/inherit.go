package store

import (
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"errdex/data"
)

// Turnover counts a generation's records against those of the one before.
type Turnover struct {
	Live, Retired int
	// WasLive counts the live records of the previous generation, and NewlyRetired those of them that left.
	WasLive, NewlyRetired int
}

// Inherit carries over, as retired, each record of the previous generation (which may be nil) that was not added,
// unless erase says otherwise, and finds the records that replace them.
func (d *Draft) Inherit(previous *Store, now time.Time, erase func(*data.Record) bool) (Turnover, error) {
	d.settle()
	live := d.drafted
	turnover := Turnover{Live: len(live)}
	if previous == nil {
		return turnover, nil
	}
	for i := range live {
		n, known := previous.number(live[i].id)
		live[i].isNew = !known || previous.Retired(n)
	}
	for n := range previous.Len() {
		if !previous.Retired(n) {
			turnover.WasLive++
		}
		if find(live, previous.entry(n).id) != nil {
			continue
		}
		record, err := previous.Record(n)
		if err != nil {
			return turnover, err
		}
		if erase != nil && erase(record) {
			continue
		}
		if !record.Retired() {
			record.RetiredAt = now
			turnover.NewlyRetired++
		}
		turnover.Retired++
		if err := d.Add(record); err != nil {
			return turnover, err
		}
	}
	d.settle()
	d.findSuccessors()
	return turnover, nil
}

// key stands for a slug or a message within a project. It is never stored.
type key uint64

var keySeed = maphash.MakeSeed()

func slugKey(repo, slug string) key {
	return key(maphash.String(keySeed, strings.ToLower(repo)+"/"+data.Slugify(slug)))
}

func messageKey(repo, message string) key {
	return key(maphash.String(keySeed, strings.ToLower(repo)+" "+strings.TrimSpace(message)))
}

// gather fills each of the wanted keys with the records that have it and pass the test.
func (d *Draft) gather(wanted map[key][]*drafted, pass func(*drafted) bool) {
	for i := range d.drafted {
		record := &d.drafted[i]
		for _, k := range [...]key{record.slugKey, record.messageKey} {
			if found, ok := wanted[k]; ok && pass(record) {
				wanted[k] = append(found, record)
			}
		}
	}
}

func (d *drafted) live() bool { return d.retiredAt == 0 }

func (d *Draft) findSuccessors() {
	var retired []*drafted
	heirs := map[key][]*drafted{}
	for i := range d.drafted {
		if record := &d.drafted[i]; !record.live() {
			retired = append(retired, record)
			heirs[record.slugKey], heirs[record.messageKey] = nil, nil
		}
	}
	d.gather(heirs, (*drafted).live)
	for k, candidates := range heirs {
		// Of several with one message, only a newcomer can be a record that moved.
		if len(candidates) > 1 {
			heirs[k] = slices.DeleteFunc(candidates, func(c *drafted) bool { return !c.isNew })
		}
	}
	for _, record := range retired {
		if known := find(d.drafted, record.successor); known != nil && known.live() {
			continue
		}
		if bySlug := heirs[record.slugKey]; len(bySlug) == 1 {
			record.successor = bySlug[0].id
		} else if byMessage := heirs[record.messageKey]; len(byMessage) == 1 {
			record.successor = byMessage[0].id
		}
	}
	// A successor that has itself left hands over to its own. Each was live until now, so one step is enough.
	for _, record := range retired {
		next := find(d.drafted, record.successor)
		if next != nil && !next.live() {
			next = find(d.drafted, next.successor)
		}
		record.successor = 0
		if next != nil && next.live() {
			record.successor = next.id
		}
	}
}
