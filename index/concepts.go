package index

import (
	"math"
	"slices"
	"strings"

	"errdex/index/internal/analysis"
)

const (
	// maxConcepts and maxWordsRead bound the word search of a long paste, whose most telling lines come first.
	maxConcepts  = 40
	maxWordsRead = 400
	// maxJoinedWords is the longest run of words that is tried as one identifier.
	maxJoinedWords = 4

	// Up to maxKeywords telling words are taken to be chosen with care; more are a sentence in the user's own words.
	maxKeywords = 3

	// These are shares of what the words themselves are worth.
	laterLineWeight = 0.5
	joinedWeight    = 0.3
	allInMessage    = 0.5
)

// concept is a word of the query, with every way that a record may have it. A record scores by the best way.
type concept struct {
	word word
	ways []way
	// rarity is that of the word itself.
	rarity float32
	// extra marks a concept that repeats others, as an identifier does its parts, or says little: it scores, but is no shared word.
	extra bool
	// sound marks a word that is known to be spelt right, even if no record has it.
	sound bool
}

type wayKind uint8

const (
	asTyped wayKind = iota
	completed
	corrected
	synonym
)

type way struct {
	kind wayKind
	// word is the vocabulary's word behind a completion or correction.
	word    string
	terms   []string
	weights weights
	// worth is the score of a record that has this way at full weight.
	worth float32
	// floor is the least weight that any record has it at.
	floor uint8
}

// word is a word of the query's text.
type word struct {
	text, term string
	start, end int
	joined     bool
}

func readWords(text string) (words []word) {
	for token := range analysis.Tokens(text) {
		folded := string(token.Word)
		if words = append(words, word{folded, analysis.Term(folded), token.Start, token.End, token.Joined}); len(words) == maxWordsRead {
			break
		}
	}
	return words
}

// rarity is BM25's inverse document frequency.
func (c *Catalogue) rarity(holders int) float32 {
	return float32(math.Log(float64(len(c.live)+1) / (float64(holders) + 0.5)))
}

// addWay adds a way that some record has. It is worth a share of its rarity, or of most if that is less.
func (s *search) addWay(to *concept, kind wayKind, word string, terms []string, share, most float32) error {
	if to.hasWay(terms) {
		return nil
	}
	fields := anyField
	if kind == synonym {
		// In code, "time" and "out" are everywhere, and mean nothing of the kind.
		fields = notSource
	}
	list, err := s.weightsOfAll(terms, fields)
	if list.count > 0 {
		to.ways = append(to.ways, way{kind: kind, word: word, terms: terms, weights: list, worth: share * min(most, s.rarity(list.count))})
	}
	return err
}

func (s *search) newConcept(w word, extra bool) (concept, error) {
	c, share := concept{word: w, extra: extra, rarity: s.rarity(0)}, float32(1)
	if extra {
		share = joinedWeight
	}
	err := s.addWay(&c, asTyped, w.text, []string{w.term}, share, c.rarity)
	if len(c.ways) > 0 {
		c.rarity = s.rarity(c.ways[0].weights.count)
	}
	return c, err
}

// readConcepts turns the words of text into concepts. Of a paste it keeps only words that some record has.
func (s *search) readConcepts(text string) error {
	all := readWords(text)
	words := slices.DeleteFunc(slices.Clone(all), func(w word) bool { return w.joined })
	telling := len(slices.DeleteFunc(slices.Clone(words), func(w word) bool { return analysis.IsStop(w.text) }))
	s.concepts, s.sentence = nil, telling > maxKeywords
	for _, w := range all {
		// Among a few words, a stop word may well be the message's own.
		stop := analysis.IsStop(w.text)
		if stop && telling > 0 && len(words) > maxKeywords || !s.typed && w.text[0] <= '9' {
			continue
		}
		// Nor does "not" alone make a record match.
		extra := w.joined || stop && telling > 0 || w.term == analysis.Negation && telling > 1
		if err := s.addConcept(w, extra, s.typed); err != nil {
			return err
		}
	}
	if !s.typed {
		s.favourFirstLine(text)
		// A customer's e-mail has the stop words of a person's speech, which a log lacks.
		if telling <= len(words)*2/3 {
			return s.addSynonyms(words)
		}
		return nil
	}
	for _, w := range slices.Concat(s.runTogether(words), pathWords(text)) {
		if err := s.addConcept(w, true, false); err != nil {
			return err
		}
	}
	if err := s.addCodes(text); err != nil {
		return err
	}
	return s.addSynonyms(words)
}

// favourFirstLine lets the most telling line of a paste count for more than those around it.
func (s *search) favourFirstLine(gist string) {
	firstLine, _, _ := strings.Cut(gist, "\n")
	for i := range s.concepts {
		if c := &s.concepts[i]; c.word.start > len(firstLine) {
			c.rarity, c.ways[0].worth = laterLineWeight*c.rarity, laterLineWeight*c.ways[0].worth
		}
	}
}

func (s *search) addConcept(w word, extra, keepUnknown bool) error {
	if len(s.concepts) == maxConcepts || s.conceptOf(w.term) != nil {
		return nil
	}
	c, err := s.newConcept(w, extra)
	if len(c.ways) > 0 || keepUnknown {
		s.concepts = append(s.concepts, c)
	}
	return err
}

func (s *search) conceptOf(term string) *concept {
	for i := range s.concepts {
		if s.concepts[i].word.term == term {
			return &s.concepts[i]
		}
	}
	return nil
}

// runTogether returns each short run of words that some record has as one, so that "timing safe equal" finds timingSafeEqual.
func (s *search) runTogether(words []word) (runs []word) {
	for i, first := range words {
		text, telling := first.text, 0
		if !analysis.IsStop(text) {
			telling++
		}
		for _, next := range words[i+1 : min(len(words), i+maxJoinedWords)] {
			if text += next.text; !analysis.IsStop(next.text) {
				telling++
			}
			if telling > 1 && s.terms.Count(fieldWords, text) > 0 {
				runs = append(runs, word{text, analysis.Term(text), first.start, next.end, true})
			}
		}
	}
	return runs
}

func pathWords(text string) (words []word) {
	for chunk := range strings.FieldsSeq(text) {
		path, _, _ := strings.Cut(chunk, ":")
		for _, joined := range analysis.PathWords(path) {
			words = append(words, word{text: joined, term: analysis.Term(joined), joined: true})
		}
	}
	return words
}

// addCodes lifts the records whose own code is in the text over those that merely mention it.
func (s *search) addCodes(text string) error {
	for chunk := range strings.FieldsSeq(strings.ToLower(text)) {
		code := strings.Trim(chunk, `.,:;!?()[]"'#`)
		if analysis.IsPlain(code) {
			continue
		}
		var holders weights
		err := s.terms.Docs(fieldCode, code, func(doc uint32) bool {
			holders.add(doc, math.MaxUint8)
			return true
		})
		if err != nil {
			return err
		}
		if holders.count > 0 {
			s.concepts = append(s.concepts, concept{extra: true, ways: []way{{weights: holders, worth: s.rarity(holders.count)}}})
		}
	}
	return nil
}

// hasWay reports whether some concept can already be met by terms, which must not score twice.
func (s *search) hasWay(terms []string) bool {
	return slices.ContainsFunc(s.concepts, func(c concept) bool { return c.hasWay(terms) })
}

func (c concept) hasWay(terms []string) bool {
	return slices.ContainsFunc(c.ways, func(w way) bool { return slices.Equal(w.terms, terms) })
}

// addAllInMessage lifts the records whose message alone has all of a few keywords.
func (s *search) addAllInMessage() error {
	var terms []string
	var rarity float32
	for _, c := range s.concepts {
		if !c.extra && len(c.ways) > 0 && c.ways[0].kind != synonym {
			terms, rarity = append(terms, c.ways[0].terms...), rarity+c.rarity
		}
	}
	if len(terms) < 2 || s.sentence {
		return nil
	}
	holders, err := s.weightsOfAll(terms, messageOnly)
	lift := concept{extra: true, ways: []way{{weights: holders, worth: allInMessage * rarity}}}
	s.tallyConcept(lift, 0)
	return err
}
