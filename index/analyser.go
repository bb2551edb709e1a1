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
	census *paste.Census
	// words remembers each word's term, since stemming would be most of the cost of analysis.
	words map[string]knownWord
	terms map[string]*termCount

	// found lists the terms of the record in hand, and fresh its words that no record before it had.
	found []*termCount
	fresh []string
	// lengths sums the terms of each field, and holders counts the documents that have any.
	lengths, holders [len(textFields)]int
}

type knownWord struct {
	*termCount
	stop, listed bool
}

// termCount counts a term in each field of the record in hand.
type termCount struct {
	term   string
	counts [len(textFields)]int32
}

// maxKnownWords bounds an analyser's memory; the frequent words come back at once.
const maxKnownWords = 500_000

func (a *analyser) document(number int, r *data.Record) *inverted.Document {
	doc := inverted.NewDocument(number)
	doc.AddKeys(fieldLink, linkTerm(r.Repo, r.Slug))
	if r.Retired() {
		return doc
	}
	if a.words == nil || len(a.words) > maxKnownWords {
		a.words, a.terms = map[string]knownWord{}, map[string]*termCount{}
	}
	message := template.Parse(r.ErrorMessage)
	for _, p := range partsOf(r, message) {
		for token := range analysis.Tokens(p.text) {
			// Nobody types "a.b" without its dot, so such pairs stay out of the vocabulary.
			a.count(token.Word, p.field, !token.Joined || strings.IndexByte(p.text[token.Start:token.End], '.') < 0)
		}
	}
	for _, word := range analysis.PathWords(r.FilePath) {
		a.count([]byte(word), inLabels, false)
	}
	a.addText(doc)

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

func (a *analyser) count(spelt []byte, field int, listable bool) {
	word, known := a.words[string(spelt)]
	if !known || listable && !word.listed {
		word = a.learn(string(spelt), listable)
	}
	// Messages keep their stop words, so that "for" or "this" alone finds errors about those keywords.
	if word.stop && field != inMessage {
		return
	}
	if word.counts == [len(textFields)]int32{} {
		a.found = append(a.found, word.termCount)
	}
	word.counts[field]++
}

func (a *analyser) learn(text string, listable bool) knownWord {
	term := analysis.Term(text)
	word := knownWord{a.terms[term], analysis.IsStop(text), listable}
	if word.termCount == nil {
		if strings.HasPrefix(text, term) {
			term = text[:len(term)]
		}
		word.termCount = &termCount{term: term}
		a.terms[term] = word.termCount
	}
	a.words[text] = word
	if listable && len(text) > 2 && text[0] > '9' {
		a.fresh = append(a.fresh, text)
	}
	return word
}

// addText moves the counted terms into the document.
func (a *analyser) addText(doc *inverted.Document) {
	counted := make([]inverted.Counted, 0, len(a.found))
	for field := range textFields {
		counted = counted[:0]
		length := 0
		for _, t := range a.found {
			length += int(t.counts[field])
			// Source adds next to nothing to the score of a term that the rest has, and much to the index.
			repeated := field == inSource && t.counts[inMessage]+t.counts[inLabels]+t.counts[inProse] > 0
			if t.counts[field] > 0 && !repeated {
				counted = append(counted, inverted.Counted{Term: t.term, Count: int(t.counts[field])})
			}
		}
		doc.AddText(textFields[field].name, counted, length)
		a.lengths[field] += length
		a.holders[field] += min(1, length)
	}
	for _, t := range a.found {
		clear(t.counts[:])
	}
	doc.AddKeys(fieldWords, a.fresh...)
	a.found, a.fresh = a.found[:0], a.fresh[:0]
}
