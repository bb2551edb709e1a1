package index

import (
	"strings"

	"errdex/data"
	"errdex/index/internal/analysis"
	"errdex/index/internal/template"
)

// The fields of the Bleve index. Each facet has one too, under its own name.
const (
	fieldMessage = "message"
	fieldLabels  = "labels"
	fieldProse   = "prose"
	fieldSource  = "source"

	// fieldAnchor has the rarest words of a template, by which a paste finds it.
	fieldAnchor = "anchor"
	fieldCode   = "code"
	// fieldLink has "owner/name/slug". It is the only field of a retired record.
	fieldLink = "link"
	// fieldWords is the vocabulary before stemming, for typos and prefixes. A word is in few documents, not in all its own.
	fieldWords = "words"
)

// textFields are the fields that are scored, with their BM25F weight and how much their length counts.
var textFields = [analysis.Fields]struct {
	name               string
	weight, lengthBias float32
}{
	{fieldMessage, 3, 0.75},
	{fieldLabels, 1.5, 0.3},
	{fieldProse, 1, 0.5},
	{fieldSource, 0.3, 0.5},
}

// Places in textFields.
const (
	inMessage = iota
	inLabels
	inProse
	inSource
)

// part is a searchable text of a record.
type part struct {
	field int
	label string
	text  string
}

// partsOf lists all of a record that is searched. The message is first.
func partsOf(r *data.Record, message template.Template) []part {
	parts := make([]part, 1, 32)
	parts[0] = part{inMessage, "Message", message.Literal()}
	add := func(field int, label string, texts ...string) {
		for _, text := range texts {
			if text != "" {
				parts = append(parts, part{field, label, text})
			}
		}
	}
	add(inMessage, "Code", r.ErrorCode)
	for _, note := range r.Notes {
		add(inMessage, "Customers say", note.CustomerWords...)
		add(inProse, "Note", note.Remark)
		add(inProse, "Meaning", note.Documentation)
		add(inProse, "Trigger", note.TriggerScenarios)
		add(inProse, "Situation", note.CommonSituations)
		add(inProse, "Prevention", note.PreventionTips...)
		add(inSource, "Example", note.ExampleFix, note.ValidationCode, note.TypeGuard, note.TryCatchPattern)
	}
	add(inProse, "Meaning", r.Documentation)
	add(inProse, "Trigger", r.TriggerScenarios)
	add(inProse, "Situation", r.CommonSituations)
	add(inProse, "Solution", r.Fixes()...)
	add(inProse, "Prevention", r.PreventionTips...)
	add(inSource, "Source", r.SourceCode)
	add(inSource, "Example", r.ExampleFix, r.ValidationCode, r.TypeGuard, r.TryCatchPattern)
	add(inLabels, "Class", r.ErrorClass)
	add(inLabels, "Family", r.Family())
	add(inLabels, "Tags", strings.Join(r.AllTags(), ", "))
	add(inLabels, "File", r.FilePath)
	add(inLabels, "Project", r.Repo)
	return parts
}
