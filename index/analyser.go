package index

import (
	"cmp"
	"strings"

	"errdex/data"
	"errdex/index/internal/analysis"
	"errdex/index/internal/inverted"
	"errdex/index/internal/paste"
	"errdex/index/internal/template"
)

// analyser turns records into documents. Each worker has its own.
type analyser struct {
	census  *paste.Census
	counter analysis.Counter
	// counted is reused for the terms of each field.
	counted [len(textFields)][]inverted.Counted
	// lengths sums the terms of each field, and holders counts the documents that have any.
	lengths, holders [len(textFields)]int
}

func (a *analyser) document(number int, r *data.Record) *inverted.Document {
	doc := inverted.NewDocument(number)
	doc.AddKeys(fieldLink, data.LinkKey(r.Repo, r.Slug))
	if r.Retired() {
		return doc
	}
	a.counter.Start()
	message := template.Parse(r.ErrorMessage)
	for _, p := range partsOf(r, message) {
		for token := range analysis.Tokens(p.text) {
			// Nobody types "a.b" without its dot, so such pairs stay out of the vocabulary.
			listable := !token.Joined || strings.IndexByte(p.text[token.Start:token.End], '.') < 0
			// Messages keep their stop words, so that "for" or "this" alone finds errors about those keywords.
			a.counter.Add(token.Word, p.field, p.field == inMessage, listable)
		}
	}
	for _, word := range analysis.PathWords(r.FilePath) {
		a.counter.Add([]byte(word), inLabels, false, false)
	}
	a.addText(doc)

	doc.AddKeys(fieldWords, a.counter.Fresh()...)
	doc.AddKeys(fieldAnchor, a.census.Anchors(message)...)
	doc.AddKeys(fieldCode, strings.ToLower(r.ErrorCode))
	doc.AddKeys(string(Family), cmp.Or(r.Family(), NoFamily))
	doc.AddKeys(string(Repo), r.Repo)
	doc.AddKeys(string(Language), r.Language())
	doc.AddKeys(string(Severity), r.Severity)
	doc.AddKeys(string(ErrorType), r.ErrorType)
	doc.AddKeys(string(Tags), r.AllTags()...)
	doc.AddKeys(string(Path), r.FilePath)
	return doc
}

// addText moves the counted terms into the document.
func (a *analyser) addText(doc *inverted.Document) {
	var lengths [len(textFields)]int
	for term, counts := range a.counter.All {
		elsewhere := false
		for field, count := range counts {
			lengths[field] += int(count)
			// A snippet adds much to the index and next to nothing to a score by its one-letter names,
			// by repeating a term, or by having one that the rest has.
			if field == inSource && (elsewhere || len(term) == 1) {
				continue
			}
			if field == inSource {
				count = min(count, 1)
			}
			if count > 0 {
				a.counted[field], elsewhere = append(a.counted[field], inverted.Counted{Term: term, Count: int(count)}), true
			}
		}
	}
	for field, length := range lengths {
		doc.AddText(textFields[field].name, a.counted[field], length)
		a.counted[field] = a.counted[field][:0]
		a.lengths[field] += length
		a.holders[field] += min(1, length)
	}
}
