package api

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
