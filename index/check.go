package index

import (
	"context"
	"sync"

	"errdex/data"
	"errdex/data/store"
)

// Check reads the sources and notes as Build would, reports each problem, and writes nothing.
// It knows no retired records, so it reports a note that is about one.
func Check(ctx context.Context, o BuildOptions, report func(problem string)) (records int, err error) {
	notes, err := readNotes(o.NotesFile)
	if err != nil {
		report(err.Error())
	}
	progress := o.Progress
	if progress == nil {
		progress = func(Progress) {}
	}
	sources, err := openSources(ctx, o, "", progress, report)
	if err != nil {
		return 0, err
	}
	defer sources.Close()

	var mu sync.Mutex
	stray := store.NewStrayNotes(notes)
	_, err = sources.Read(ctx, nil, func(record *data.Record) error {
		mu.Lock()
		defer mu.Unlock()
		records++
		stray.See(record)
		return nil
	}, report)
	if err != nil {
		return records, err
	}
	for _, note := range notes {
		if stray.Has(note) {
			report(note.Place + strayNote)
		}
	}
	return records, nil
}
