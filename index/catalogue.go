// Package index builds, opens and searches a catalogue of records.
package index

import (
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/blevesearch/mmap-go"

	"errdex/data"
	"errdex/data/source"
	"errdex/data/store"
	"errdex/index/internal/inverted"
)

// Catalogue is one generation of the records and their index. It never changes, and is safe for concurrent use.
type Catalogue struct {
	state   *State
	records *store.Store
	terms   *inverted.Index
	columns *columns
	// outlines is a mapped file.
	outlines []byte
	// keptWeights maps common terms to their weights.
	keptWeights sync.Map

	// docOf is the document of each record number, and live lists the documents of records that are not retired.
	docOf, live []uint32
	// lift scales each document's score by its quality and its project.
	lift           []float32
	preferredRepos []bool

	info     Info
	scratch  sync.Pool
	projects func() []data.Project
	families func() []FamilySummary
	articles func() map[string]*data.Article
	examples func() []Example

	holders atomic.Int64
	closers []io.Closer
}

// Info sums a catalogue up.
type Info struct {
	// Generation differs between any two builds.
	Generation     string
	DatasetVersion string
	// Date is DatasetVersion as a time, if it is one. FetchedAt is when a mirror was last confirmed, or zero.
	Date, FetchedAt                      time.Time
	Records, Retired, Projects, Families int
	Starter                              bool
}

// openCatalogue opens the index in dir. If it succeeds, the catalogue owns records.
func openCatalogue(state *State, records *store.Store, dir string) (_ *Catalogue, err error) {
	c := &Catalogue{state: state, records: records}
	defer func() {
		if err != nil {
			c.close()
		}
	}()
	if err := checkManifest(dir); err != nil {
		return nil, err
	}
	if c.terms, err = inverted.Open(filepath.Join(dir, bleveFolder)); err != nil {
		return nil, err
	}
	c.closers = append(c.closers, c.terms)
	if c.columns, err = loadColumns(filepath.Join(dir, columnsFile)); err != nil {
		return nil, err
	}
	if len(c.columns.number) != records.Len() {
		return nil, errors.New("it is the index of other records")
	}
	if c.outlines, err = c.mapFile(filepath.Join(dir, outlinesFile)); err != nil {
		return nil, err
	}
	c.prepare()
	c.closers = append(c.closers, records)
	c.holders.Store(1)
	return c, nil
}

type mappedFile struct{ mmap.MMap }

func (m mappedFile) Close() error { return m.Unmap() }

func (c *Catalogue) mapFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err == nil {
		c.closers = append(c.closers, mappedFile{mapped})
	}
	return mapped, err
}

const (
	// qualityLift is small: it decides between records that are otherwise about equal.
	qualityLift   = 0.04
	preferredLift = 1.5
)

func (c *Catalogue) prepare() {
	for _, repo := range c.columns.facets[Repo].Names {
		patterns := c.state.options.PreferRepos
		c.preferredRepos = append(c.preferredRepos, len(patterns) > 0 && source.MatchRepo(patterns, repo))
	}
	c.docOf, c.lift = make([]uint32, c.terms.Len), make([]float32, c.terms.Len)
	c.live = make([]uint32, 0, c.terms.Len)
	for i, number := range c.columns.number {
		doc := uint32(i)
		c.docOf[number] = doc
		if c.records.Retired(int(number)) {
			continue
		}
		c.live = append(c.live, doc)
		c.lift[doc] = 1 + qualityLift*float32(c.columns.quality[doc])/maxQuality
		if c.preferred(doc) {
			c.lift[doc] *= preferredLift
		}
	}
	c.info = Info{
		Generation: c.records.Generation, DatasetVersion: c.records.Meta.DatasetVersion, FetchedAt: c.records.Meta.FetchedAt,
		Records: len(c.live), Retired: c.terms.Len - len(c.live),
		Projects: len(c.preferredRepos), Families: len(c.columns.facets[Family].Names),
	}
	c.info.Date, _ = time.Parse(time.RFC3339, c.info.DatasetVersion)
	if _, ok := c.columns.facets[Family].Find(NoFamily); ok {
		c.info.Families--
	}
	c.projects, c.families = sync.OnceValue(c.listProjects), sync.OnceValue(c.listFamilies)
	c.articles, c.examples = sync.OnceValue(c.keyArticles), sync.OnceValue(c.findExamples)
}

// Release ends a hold that State.Acquire gave. Nothing of the catalogue may be called afterwards.
func (c *Catalogue) Release() {
	if c.holders.Add(-1) == 0 {
		c.close()
	}
}

// close ignores errors, since everything was open only for reading.
func (c *Catalogue) close() {
	for _, closer := range c.closers {
		closer.Close()
	}
}

// Info sums the catalogue up.
func (c *Catalogue) Info() Info {
	info := c.info
	if confirmed := c.state.fetchedAt.Load(); confirmed != nil && !info.FetchedAt.IsZero() && confirmed.After(info.FetchedAt) {
		info.FetchedAt = *confirmed
	}
	return info
}

// Records yields a run of the live records, in order of id.
func (c *Catalogue) Records(offset, limit int) iter.Seq2[*data.Record, error] {
	return func(yield func(*data.Record, error) bool) {
		for n, seen := 0, 0; n < c.records.Len() && seen < offset+limit; n++ {
			if c.records.Retired(n) {
				continue
			}
			if seen++; seen > offset && !yield(c.records.Record(n)) {
				return
			}
		}
	}
}

func (c *Catalogue) record(doc uint32) (*data.Record, error) {
	return c.records.Record(int(c.columns.number[doc]))
}

func (c *Catalogue) preferred(doc uint32) bool {
	repos := c.columns.facets[Repo].Of(doc)
	return len(repos) > 0 && c.preferredRepos[repos[0]]
}
