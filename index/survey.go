package index

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"errdex/data"
	"errdex/data/store"
	"errdex/index/internal/paste"
	"errdex/index/internal/template"
)

// survey is what a first pass over the store learns, by record number.
type survey struct {
	census    *paste.Census
	quality   []uint8
	groups    []uint64
	outlineAt []uint64
	// places is equal for records of one file, and close for those of one folder.
	places []uint64
}

func inOrder(n int) []uint32 {
	numbers := make([]uint32, n)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}

// byFile orders the records so that neighbours share many of their terms, which makes far less for Bleve to write and merge.
func (s *survey) byFile() []uint32 {
	numbers := inOrder(len(s.places))
	slices.SortFunc(numbers, func(a, b uint32) int { return cmp.Compare(s.places[a], s.places[b]) })
	return numbers
}

// outline is the little of a record that matching a paste needs. It is read far faster than the record.
type outline struct{ message, code, class, repo, path string }

// fields lists what outlinesFile holds. The columns have the rest.
func (o *outline) fields() [3]*string { return [...]*string{&o.message, &o.code, &o.class} }

func (o outline) appendTo(b []byte) []byte {
	for _, field := range o.fields() {
		b = append(binary.AppendUvarint(b, uint64(len(*field))), *field...)
	}
	return b
}

func (c *Catalogue) outline(doc uint32) (o outline) {
	b := c.outlines[c.columns.outlineAt[doc]:]
	for _, field := range o.fields() {
		length, size := binary.Uvarint(b)
		*field, b = string(b[size:size+int(length)]), b[size+int(length):]
	}
	o.repo, o.path = c.columns.facets[Repo].NameOf(doc), c.columns.facets[Path].NameOf(doc)
	return o
}

// maxQuality is the quality of a record that has everything.
const maxQuality = 15

// qualityOf ranks how much a record would help, with solutions above all.
func qualityOf(r *data.Record) (quality uint8) {
	for bit, has := range [...]bool{r.SourceCode != "", len(r.Meaning()) >= 200, len(r.Notes) > 0, len(r.Fixes()) > 0} {
		if has {
			quality |= 1 << bit
		}
	}
	return quality
}

// surveyStore reads every record once, and writes their outlines to dir.
func surveyStore(ctx context.Context, records *store.Store, dir string, progress func(Progress)) (*survey, error) {
	file, err := os.Create(filepath.Join(dir, outlinesFile))
	if err != nil {
		return nil, err
	}
	n := records.Len()
	s := &survey{census: paste.NewCensus(), quality: make([]uint8, n), groups: make([]uint64, n), outlineAt: make([]uint64, n), places: make([]uint64, n)}
	seed := maphash.MakeSeed()
	out := bufio.NewWriter(file)
	var mu sync.Mutex
	// An empty file cannot be mapped.
	written, _ := out.WriteString("outlines")
	err = inBatches(ctx, records, inOrder(n), "Surveying", progress, func(_ int, numbers []uint32, batch []*data.Record) error {
		first := int(numbers[0])
		var outlines []byte
		for i, r := range batch {
			if !r.Retired() {
				s.census.Add(template.Parse(r.ErrorMessage))
			}
			s.quality[first+i] = qualityOf(r)
			s.groups[first+i] = maphash.String(seed, r.Repo+" "+strings.TrimSpace(r.ErrorMessage))
			s.places[first+i] = maphash.String(seed, path.Dir(r.FilePath))<<32 | maphash.String(seed, cmp.Or(r.FilePath, r.Repo))>>32
			s.outlineAt[first+i] = uint64(len(outlines))
			outlines = outline{message: r.ErrorMessage, code: r.ErrorCode, class: r.ErrorClass}.appendTo(outlines)
		}
		mu.Lock()
		defer mu.Unlock()
		for i := range batch {
			s.outlineAt[first+i] += uint64(written)
		}
		written += len(outlines)
		_, err := out.Write(outlines)
		return err
	})
	return s, errors.Join(err, out.Flush(), file.Close())
}
