// Package inverted is the thin layer over Bleve: documents of ready terms go in, and postings come out.
package inverted

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
	api "github.com/blevesearch/bleve_index_api"
)

// Bleve retries a failed write for ever, and tells only a callback that is registered by name.
const errorCallback = "errdex"

// failures holds, by path, the function that stops each open Writer.
var failures sync.Map

func init() {
	scorch.RegistryAsyncErrorCallbacks[errorCallback] = func(err error, path string) {
		if fail, ok := failures.Load(path); ok {
			fail.(context.CancelCauseFunc)(err)
		}
	}
}

// Writer makes a new index.
type Writer struct {
	path   string
	index  bleve.Index
	scorch *scorch.Scorch
	failed context.Context

	// segmentSize is the number of documents that are merged into one segment, and unmerged counts those waiting.
	segmentSize int64
	unmerged    atomic.Int64
	// mergeNow wakes mergeInTurn, which closes merged when it has ended.
	mergeNow, merged chan struct{}
}

// Bleve merges on one core, so a few segments are merged while later batches are still being indexed.
// Each posting is rewritten once. Above maxSegmentSize, a merge would map too much at once.
const (
	minSegmentSize = 10_000
	maxSegmentSize = 120_000
)

// Create starts an index of so many documents in the folder at path. It must be ended by Finish or Abandon.
func Create(ctx context.Context, path string, documents int) (*Writer, error) {
	// Terms arrive analysed, so the mapping has only to make Bleve's own queries take them as they are.
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping = bleve.NewDocumentStaticMapping()
	index, err := bleve.NewUsing(path, mapping, scorch.Name, scorch.Name, map[string]any{
		// We wait for the disk ourselves. When Bleve's own wait fails, it closes a segment that the next batch then reads.
		"unsafe_batch":           true,
		"asyncErrorCallbackName": errorCallback,
		// Bleve's own merging would rewrite each posting several times.
		"scorchMergePlanOptions": map[string]int{"MaxSegmentSize": 1},
		"scorchPersisterOptions": map[string]int{"PersisterNapUnderNumFiles": 1 << 20},
	})
	if err != nil {
		return nil, err
	}
	advanced, err := index.Advanced()
	if err != nil {
		return nil, errors.Join(err, index.Close())
	}
	failed, fail := context.WithCancelCause(ctx)
	failures.Store(storePath(path), fail)
	w := &Writer{
		path: path, index: index, scorch: advanced.(*scorch.Scorch), failed: failed,
		segmentSize: int64(min(max(documents*3/10, minSegmentSize), maxSegmentSize)),
		mergeNow:    make(chan struct{}, 1), merged: make(chan struct{}),
	}
	go w.mergeInTurn(fail)
	return w, nil
}

func storePath(path string) string { return path + "/store" }

// Add indexes a batch and waits until it is on disk. It is safe for concurrent use.
func (w *Writer) Add(documents []*Document) error {
	batch := api.NewBatch()
	for _, document := range documents {
		batch.Update(document)
	}
	err := w.save(batch)
	if w.unmerged.Add(int64(len(documents))) >= w.segmentSize {
		select {
		case w.mergeNow <- struct{}{}:
			w.unmerged.Store(0)
		default:
		}
	}
	return err
}

// save returns once the index as it stands after the batch is on disk, or has failed.
func (w *Writer) save(batch *api.Batch) error {
	saved := make(chan error, 1)
	batch.SetPersistedCallback(func(err error) { saved <- err })
	if err := w.scorch.Batch(batch); err != nil {
		return err
	}
	select {
	case err := <-saved:
		return cmp.Or(err, context.Cause(w.failed))
	case <-w.failed.Done():
		return context.Cause(w.failed)
	}
}

func (w *Writer) mergeInTurn(fail context.CancelCauseFunc) {
	defer close(w.merged)
	plan := mergeplan.SingleSegmentMergePlanOptions
	// A segment of over half this size is not merged again.
	plan.MaxSegmentSize, plan.SegmentsPerMergeTask = w.segmentSize*3/2, 1000
	for more := true; more && w.failed.Err() == nil; {
		select {
		case _, more = <-w.mergeNow:
			if err := w.scorch.ForceMerge(w.failed, &plan); err != nil {
				fail(err)
			}
		case <-w.failed.Done():
		}
	}
}

// Abandon closes an index that will not be finished.
func (w *Writer) Abandon() error {
	if fail, ok := failures.LoadAndDelete(storePath(w.path)); ok {
		fail.(context.CancelCauseFunc)(nil)
	}
	return w.index.Close()
}

// Finish merges the last batches and closes the index.
func (w *Writer) Finish() error {
	close(w.mergeNow)
	select {
	case <-w.merged:
	case <-w.failed.Done():
	}
	err := context.Cause(w.failed)
	if err == nil {
		// One more batch puts the merges on disk.
		marker := api.NewBatch()
		marker.SetInternal([]byte("merged"), []byte{1})
		err = w.save(marker)
	}
	if err := errors.Join(err, w.Abandon()); err != nil {
		return err
	}
	// The files of merged segments can outlive Close; opening for writing removes them.
	index, err := bleve.Open(w.path)
	if err != nil {
		return err
	}
	return index.Close()
}
