package index

import (
	"strings"

	"errdex/data"
	"errdex/index/internal/analysis"
	"errdex/index/internal/inverted"
	"errdex/index/internal/paste"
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
var textFields = [...]struct {
	name               string
	weight, lengthBias float32
}{
	{fieldMessage, 4, 0.6},
	{fieldLabels, 1.5, 0.3},
	{fieldProse, 1, 0.7},
	{fieldSource, 0.3, 0.7},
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

func linkTerm(repo, slug string) string { return strings.ToLower(repo) + "/" + data.Slugify(slug) }

// analyser turns records into documents. Each worker has its own.
type analyser struct {
	census *paste.Census
	// known remembers each word's term, since stemming is most of the cost of analysis.
	known map[string]knownWord
	terms [len(textFields)][]string
	fresh []string
	// lengths sums the terms of each field, and holders counts the documents that have any.
	lengths, holders [len(textFields)]int
}

type knownWord struct {
	term         string
	stop, listed bool
}

// maxKnownWords bounds an analyser's memory; the frequent words come back at once.
const maxKnownWords = 500_000

func (a *analyser) document(number int, r *data.Record) *inverted.Document {
	doc := inverted.NewDocument(number)
	doc.AddKeys(fieldLink, linkTerm(r.Repo, r.Slug))
	if r.Retired() {
		return doc
	}
	if a.known == nil || len(a.known) > maxKnownWords {
		a.known = map[string]knownWord{}
	}
	message := template.Parse(r.ErrorMessage)
	for _, p := range partsOf(r, message) {
		a.analyse(p)
	}
	for _, word := range analysis.PathWords(r.FilePath) {
		a.terms[inLabels] = append(a.terms[inLabels], analysis.Term(word))
	}
	for i, terms := range a.terms {
		doc.AddText(textFields[i].name, terms)
		a.lengths[i] += len(terms)
		a.holders[i] += min(1, len(terms))
		a.terms[i] = terms[:0]
	}
	doc.AddKeys(fieldWords, a.fresh...)
	a.fresh = a.fresh[:0]

	doc.AddKeys(fieldAnchor, a.census.Anchors(message)...)
	doc.AddKeys(fieldCode, strings.ToLower(r.ErrorCode))
	family := r.Family()
	if family == "" {
		family = NoFamily
	}
	doc.AddKeys(string(Family), family)
	doc.AddKeys(string(Repo), r.Repo)
	doc.AddKeys(string(Language), r.Language())
	doc.AddKeys(string(Severity), r.Severity)
	doc.AddKeys(string(ErrorType), r.ErrorType)
	doc.AddKeys(string(Tags), r.AllTags()...)
	doc.AddKeys(string(Path), r.FilePath)
	return doc
}

func (a *analyser) analyse(p part) {
	for token := range analysis.Tokens(p.text) {
		word, ok := a.known[string(token.Word)]
		// Nobody types "a.b" without its dot, so such pairs stay out of the vocabulary.
		list := !word.listed && (!token.Joined || !strings.Contains(p.text[token.Start:token.End], "."))
		if !ok || list {
			text := string(token.Word)
			word = knownWord{term: analysis.Term(text), stop: analysis.IsStop(text), listed: list}
			a.known[text] = word
			if list && len(text) > 2 && text[0] > '9' {
				a.fresh = append(a.fresh, text)
			}
		}
		// Messages keep their stop words, so that "for" or "this" alone finds errors about those keywords.
		if !word.stop || p.field == inMessage {
			a.terms[p.field] = append(a.terms[p.field], word.term)
		}
	}
}
