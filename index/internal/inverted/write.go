// Package inverted is the thin layer over Bleve: documents of ready terms go in, and postings come out.
package inverted

import (
	"context"
	"errors"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
	api "github.com/blevesearch/bleve_index_api"
)

// Bleve retries a failed merge for ever, and tells only a callback that is registered by name.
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
}

// Create starts an index in the folder at path. It must be ended by Finish or Abandon.
func Create(ctx context.Context, path string) (*Writer, error) {
	// Terms arrive analysed, so the mapping has only to make Bleve's own queries take them as they are.
	mapping := bleve.NewIndexMapping()
	mapping.DefaultMapping = bleve.NewDocumentStaticMapping()
	index, err := bleve.NewUsing(path, mapping, scorch.Name, scorch.Name, map[string]any{
		"asyncErrorCallbackName": errorCallback,
		// No merges until Finish: merging while batches arrive would rewrite each posting several times.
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
	return &Writer{path: path, index: index, scorch: advanced.(*scorch.Scorch), failed: failed}, nil
}

func storePath(path string) string { return path + "/store" }

// Add indexes a batch and waits until it is on disk. It is safe for concurrent use.
func (w *Writer) Add(documents []*Document) error {
	batch := api.NewBatch()
	for _, document := range documents {
		batch.Update(document)
	}
	return errors.Join(w.scorch.Batch(batch), context.Cause(w.failed))
}

// Abandon closes an index that will not be finished.
func (w *Writer) Abandon() error {
	failures.Delete(storePath(w.path))
	return w.index.Close()
}

// Finish merges the batches and closes the index.
func (w *Writer) Finish() error {
	merged := make(chan error, 1)
	go func() { merged <- w.merge() }()
	var err error
	select {
	case err = <-merged:
	case <-w.failed.Done():
	}
	if err := errors.Join(err, context.Cause(w.failed), w.Abandon()); err != nil {
		return err
	}
	// The files of merged segments can outlive Close; opening for writing removes them.
	index, err := bleve.Open(w.path)
	if err != nil {
		return err
	}
	return index.Close()
}

func (w *Writer) merge() error {
	plan := mergeplan.SingleSegmentMergePlanOptions
	plan.SegmentsPerMergeTask = 64
	if err := w.scorch.ForceMerge(w.failed, &plan); err != nil {
		return err
	}
	// A batch returns once the index as it then stands, merge included, is on disk.
	marker := api.NewBatch()
	marker.SetInternal([]byte("merged"), []byte{1})
	return w.scorch.Batch(marker)
}
