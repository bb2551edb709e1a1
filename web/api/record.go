package api

import (
	"encoding/json"
	"time"

	"errdex/data"
	"errdex/index"
)

// RecordReply is a record as its source gave it, and beside it what we know of it.
type RecordReply struct {
	Record      json.RawMessage `json:"record"`
	RetiredAt   time.Time       `json:"retiredAt,omitzero"`
	SuccessorID string          `json:"successorId,omitempty"`
	Notes       []data.Note     `json:"notes,omitempty"`
	Edition
}

// Record answers for a live or retired record.
func Record(catalogue *index.Catalogue, link data.Link) (*RecordReply, error) {
	record, err := catalogue.Find(link)
	if err != nil {
		return nil, err
	}
	return &RecordReply{
		Record: record.JSON, RetiredAt: record.RetiredAt.UTC(), SuccessorID: record.SuccessorID, Notes: record.Notes,
		Edition: EditionOf(catalogue.Info()),
	}, nil
}

// Decode puts the record together again.
func (r *RecordReply) Decode() (*data.Record, error) {
	record, err := data.Decode(r.Record)
	if err != nil {
		return nil, err
	}
	record.RetiredAt, record.SuccessorID, record.Notes = r.RetiredAt, r.SuccessorID, r.Notes
	return record, nil
}
