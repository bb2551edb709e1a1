package inverted

import (
	"strconv"
	"unsafe"

	"github.com/blevesearch/bleve/v2/document"
	api "github.com/blevesearch/bleve_index_api"
)

// Document is a numbered set of fields. Nothing of it is stored but its number.
type Document struct{ *document.Document }

// NewDocument starts the document that Index.Numbers will report as number.
func NewDocument(number int) *Document {
	return &Document{document.NewDocument(strconv.Itoa(number))}
}

// AddText adds a field whose terms are counted, for scoring.
func (d *Document) AddText(name string, terms []string) { d.add(name, terms, api.IndexField) }

// AddKeys adds a field whose terms are only looked up.
func (d *Document) AddKeys(name string, terms ...string) {
	d.add(name, terms, api.IndexField|api.SkipFreqNorm)
}

func (d *Document) add(name string, terms []string, options api.FieldIndexingOptions) {
	counts := make(api.TokenFrequencies, len(terms)*2/3)
	block := make([]api.TokenFreq, 0, len(terms))
	for _, term := range terms {
		if term == "" {
			continue
		}
		count := counts[term]
		if count == nil {
			// Bleve only reads the term's bytes.
			block = append(block, api.TokenFreq{Term: unsafe.Slice(unsafe.StringData(term), len(term))})
			count = &block[len(block)-1]
			counts[term] = count
		}
		if !options.SkipFreqNorm() {
			count.SetFrequency(count.Frequency() + 1)
		}
	}
	if len(counts) > 0 {
		d.AddField(&field{name: name, options: options, length: len(terms), counts: counts})
	}
}

// field is a Bleve field that is already analysed, which spares a token object for every word.
type field struct {
	name    string
	options api.FieldIndexingOptions
	length  int
	counts  api.TokenFrequencies
}

func (f *field) Name() string                                   { return f.name }
func (f *field) Options() api.FieldIndexingOptions              { return f.options }
func (f *field) AnalyzedLength() int                            { return f.length }
func (f *field) AnalyzedTokenFrequencies() api.TokenFrequencies { return f.counts }
func (f *field) Analyze()                                       {}
func (f *field) EncodedFieldType() byte                         { return 't' }
func (f *field) Value() []byte                                  { return nil }
func (f *field) ArrayPositions() []uint64                       { return nil }
func (f *field) NumPlainTextBytes() uint64                      { return 0 }
func (f *field) Size() int                                      { return 0 }
