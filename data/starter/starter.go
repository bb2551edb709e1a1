// Package starter holds the catalogue that is served until another is named:
// common errors of well-known projects, with model-written explanations.
package starter

import "embed"

// Files has one JSON array of records for each project.
//
//go:embed *.json
var Files embed.FS
