package index

import (
	"context"
	"sync/atomic"

	"errdex/data"
	"errdex/data/notes"
)

// Check reads the sources and notes as Build would, reports each problem, and writes nothing.
func Check(ctx context.Context, o BuildOptions, report func(problem string)) (records int, err error) {
	if o.NotesFile != "" {
		if _, err := notes.Read(o.NotesFile); err != nil {
			report(err.Error())
		}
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
	var count atomic.Int64
	_, err = sources.Read(ctx, nil, func(*data.Record) error {
		count.Add(1)
		return nil
	}, report)
	return int(count.Load()), err
}
