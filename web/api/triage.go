package api

import (
	"context"
	"io"

	"errdex/index"
)

// TriageReply lists the known errors of a log, most frequent first.
type TriageReply struct {
	Known []KnownError `json:"known"`
	Lines int          `json:"lines"`
	// Unknown counts the lines that look like errors and match no record.
	Unknown int `json:"unknown"`
	Edition
}

// KnownError is a record whose error a log holds.
type KnownError struct {
	Summary
	Count     int `json:"count"`
	FirstLine int `json:"firstLine"`
}

// Triage reads a log to its end.
func Triage(ctx context.Context, catalogue *index.Catalogue, log io.Reader, filters []index.Filter, root string) (*TriageReply, error) {
	report, err := catalogue.Triage(ctx, log, filters)
	if err != nil {
		return nil, err
	}
	reply := &TriageReply{Known: []KnownError{}, Lines: report.Lines, Unknown: report.Unknown, Edition: EditionOf(catalogue.Info())}
	for _, known := range report.Known {
		reply.Known = append(reply.Known, KnownError{summaryOf(known.Record, root), known.Count, known.FirstLine})
	}
	return reply, nil
}
