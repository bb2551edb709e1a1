package store

import (
	"bufio"
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"errdex/data"
)

// Draft gathers the next generation. Call Add for each record, then Inherit, then Write.
type Draft struct {
	encoder *zstd.Encoder

	mu       sync.Mutex
	spool    *os.File
	buffered *bufio.Writer
	size     uint64
	drafted  []drafted
	newest   time.Time
}

// drafted is an entry whose offset is in the spool, with what is needed to choose between records and relate them.
type drafted struct {
	entry
	changedAt           int64
	checksum            uint32
	slugKey, messageKey key
	isNew               bool
}

// NewDraft starts a generation, spooling its records to a nameless file in dir.
func NewDraft(dir string) (*Draft, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return nil, err
	}
	spool, err := os.CreateTemp(dir, "spool-*")
	if err != nil {
		return nil, err
	}
	// Unlinked at once, so that not even a killed build leaves it behind.
	if err := os.Remove(spool.Name()); err != nil {
		spool.Close()
		return nil, err
	}
	return &Draft{encoder: encoder, spool: spool, buffered: bufio.NewWriterSize(spool, 1<<20)}, nil
}

// Close frees the spool.
func (d *Draft) Close() error { return d.spool.Close() }

// Add takes a record, as retired if it says so. It is safe for concurrent use.
func (d *Draft) Add(r *data.Record) error {
	id, ok := parseID(r.ID)
	if !ok {
		return fmt.Errorf("record id %q is not 16 hexadecimal digits", r.ID)
	}
	frame := d.encoder.EncodeAll(append(slices.Clip(r.JSON), '\n'), make([]byte, 0, len(r.JSON)/2))
	changedAt := r.ChangedAt()
	next := drafted{
		entry:     entry{id: id, length: uint32(len(frame))},
		changedAt: changedAt.UnixMilli(), checksum: crc32.ChecksumIEEE(r.JSON),
		slugKey: slugKey(r.Repo, r.Slug), messageKey: messageKey(r.Repo, r.ErrorMessage),
	}
	if r.FromErrLookup {
		next.flags |= flagFromErrLookup
	}
	if r.Retired() {
		next.retiredAt = r.RetiredAt.Unix()
		next.successor, _ = parseID(r.SuccessorID)
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	next.offset = d.size
	d.size += uint64(len(frame))
	d.drafted = append(d.drafted, next)
	if !r.Retired() && changedAt.After(d.newest) {
		d.newest = changedAt
	}
	_, err := d.buffered.Write(frame)
	return err
}

// Newest is when the most recently changed live record changed, or zero if none says.
func (d *Draft) Newest() time.Time { return d.newest }

// settle sorts by id and keeps the newest record of each. Ties go to the fuller one, then by checksum,
// so that the order of arrival never matters.
func (d *Draft) settle() {
	slices.SortFunc(d.drafted, func(a, b drafted) int {
		if a.id != b.id {
			return cmp.Compare(a.id, b.id)
		}
		return cmp.Or(cmp.Compare(b.changedAt, a.changedAt), cmp.Compare(b.length, a.length),
			cmp.Compare(a.checksum, b.checksum), cmp.Compare(b.flags, a.flags))
	})
	d.drafted = slices.CompactFunc(d.drafted, func(a, b drafted) bool { return a.id == b.id })
}

func find(sorted []drafted, id uint64) *drafted {
	n, ok := slices.BinarySearchFunc(sorted, id, func(d drafted, id uint64) int { return cmp.Compare(d.id, id) })
	if !ok {
		return nil
	}
	return &sorted[n]
}
