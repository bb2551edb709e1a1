package inverted

import (
	"strconv"

	"github.com/blevesearch/bleve/v2/document"
	api "github.com/blevesearch/bleve_index_api"
)

// Document is a numbered set of fields. Nothing of it is stored but its number.
type Document struct{ *document.Document }

// NewDocument starts the document that Index.Numbers will report as number.
func NewDocument(number int) *Document {
	return &Document{document.NewDocument(strconv.Itoa(number))}
}

// Counted is a term and how often a field has it.
type Counted struct {
	Term  string
	Count int
}

// lengthUnit rounds a field's length so that it nearly always takes one byte, of the four or so of a posting.
const lengthUnit = 3

// frequencies is shared by all documents, since Bleve only reads them. More of a term than this adds no score.
var frequencies = func() (all [64]api.TokenFreq) {
	for n := range all {
		all[n].SetFrequency(n)
	}
	return all
}()

// AddText adds a field of length terms in all, for scoring. Its terms must be distinct.
func (d *Document) AddText(name string, terms []Counted, length int) {
	if len(terms) == 0 {
		return
	}
	counts := make(api.TokenFrequencies, len(terms))
	for _, term := range terms {
		counts[term.Term] = &frequencies[min(term.Count, len(frequencies)-1)]
	}
	d.AddField(&field{name: name, length: (length + lengthUnit - 1) / lengthUnit, counts: counts})
}

// AddKeys adds a field whose terms are only looked up.
func (d *Document) AddKeys(name string, terms ...string) {
	counted := make([]Counted, 0, len(terms))
	for _, term := range terms {
		if term != "" {
			// With a count of 1, Bleve keeps a term that one document has in its dictionary alone.
			counted = append(counted, Counted{term, 1})
		}
	}
	d.AddText(name, counted, 1)
}

// field is a Bleve field that is already analysed, which spares a token object for every word.
type field struct {
	name   string
	length int
	counts api.TokenFrequencies
}

func (f *field) Name() string                                   { return f.name }
func (f *field) Options() api.FieldIndexingOptions              { return api.IndexField }
func (f *field) AnalyzedLength() int                            { return f.length }
func (f *field) AnalyzedTokenFrequencies() api.TokenFrequencies { return f.counts }
func (f *field) Analyze()                                       {}
func (f *field) EncodedFieldType() byte                         { return 't' }
func (f *field) Value() []byte                                  { return nil }
func (f *field) ArrayPositions() []uint64                       { return nil }
func (f *field) NumPlainTextBytes() uint64                      { return 0 }
func (f *field) Size() int                                      { return 0 }
