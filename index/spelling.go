package index

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"errdex/index/internal/analysis"
)

const (
	// Shorter words have too many neighbours for a guess to be worth anything.
	minLettersForOneEdit  = 4
	minLettersForTwoEdits = 8
	minLettersToComplete  = 2

	// Of the first maxWordsScanned candidates, the maxGuesses most frequent are searched.
	maxWordsScanned = 400
	maxGuesses      = 12
	// maxCorrections bounds the unknown words that are guessed at.
	maxCorrections = 4

	guessWeight = 0.85
)

// guessWords adds completions of the word being typed, and corrections of the words that no record has.
func (s *search) guessWords(text string) error {
	typing := s.query.Typing && strings.TrimRightFunc(s.query.Text, unicode.IsSpace) == s.query.Text
	corrections := 0
	for i := range s.concepts {
		c := &s.concepts[i]
		last := c.word.end == len(text) && !strings.Contains(text[c.word.start:], " ")
		// Half an identifier is completed whether or not it is still being typed.
		if last && len(c.word.text) >= minLettersToComplete && (typing || c.extra && len(c.ways) == 0) {
			if err := s.guess(c, completed, s.completions); err != nil {
				return err
			}
		}
		if c.extra || c.sound || corrections == maxCorrections || !s.mayCorrect(text, c.word) {
			continue
		}
		var err error
		if len(c.ways) == 0 {
			corrections++
			err = s.guess(c, corrected, s.corrections)
		} else if len(c.word.text) >= minLettersForTwoEdits && s.terms.Count(fieldWords, c.word.text) == 0 {
			corrections++
			err = s.guess(c, completed, s.otherEndings)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mayCorrect rules out codes, numbers and whatever the user asked for as it is.
func (s *search) mayCorrect(text string, w word) bool {
	if s.query.Verbatim || len(w.text) < minLettersForOneEdit || !analysis.IsPlain(w.text) {
		return false
	}
	// "time out" is right if a record has "timeout".
	if slices.ContainsFunc(s.concepts, func(c concept) bool {
		return c.word.joined && len(c.ways) > 0 && c.word.start <= w.start && w.end <= c.word.end
	}) {
		return false
	}
	// In a sentence, a short unknown word is more often a plain one that no record uses.
	if s.sentence && len(w.text) == minLettersForOneEdit {
		return false
	}
	start := strings.LastIndexByte(text[:w.start], ' ') + 1
	chunk, _, _ := strings.Cut(text[start:], " ")
	shouted := text == strings.ToUpper(text) && chunk != text
	isCode := chunk == strings.ToUpper(chunk) && !shouted || strings.ContainsAny(chunk, "0123456789") || strings.HasPrefix(chunk, "err_")
	return !isCode && !slices.ContainsFunc(s.reading.Phrases, func(phrase string) bool { return strings.Contains(phrase, chunk) })
}

func (s *search) guess(c *concept, kind wayKind, candidates func(word string) ([]string, error)) error {
	words, err := candidates(c.word.text)
	if err != nil {
		return err
	}
	type guessed struct {
		word, term string
		holders    int
	}
	var guesses []guessed
	for _, word := range words {
		term := analysis.Term(word)
		if !analysis.IsStop(word) && !slices.ContainsFunc(guesses, func(g guessed) bool { return g.term == term }) {
			guesses = append(guesses, guessed{word, term, s.terms.Count(fieldMessage, term) + s.terms.Count(fieldProse, term)})
		}
	}
	slices.SortStableFunc(guesses, func(a, b guessed) int { return cmp.Compare(b.holders, a.holders) })
	for i, g := range guesses[:min(len(guesses), maxGuesses)] {
		if err := s.addWay(c, kind, g.word, []string{g.term}, guessWeight, c.rarity); err != nil {
			return err
		}
		// A rarer guess is not a better one, so none is worth more than the most frequent.
		if last := len(c.ways) - 1; i == 0 && last >= 0 {
			c.rarity = min(c.rarity, s.rarity(c.ways[last].weights.count))
		}
	}
	return nil
}

func collectInto(words *[]string) func(string) bool {
	return func(word string) bool {
		*words = append(*words, word)
		return len(*words) < maxWordsScanned
	}
}

func (s *search) completions(word string) (words []string, err error) {
	err = s.terms.Terms(fieldWords, word, collectInto(&words))
	return words, err
}

// otherEndings mends a misspelt ending that stemming hides: "inspecter" has the known stem "inspect",
// but "inspector" has another.
func (s *search) otherEndings(word string) (words []string, err error) {
	err = s.terms.TermsNear(fieldWords, word, 1, analysis.Term(word), collectInto(&words))
	return words, err
}

// corrections tries the smallest change first: one edit, then the rest of the word, then two edits.
func (s *search) corrections(word string) (words []string, err error) {
	err = s.terms.TermsNear(fieldWords, word, 1, "", collectInto(&words))
	if len(words) == 0 && err == nil {
		words, err = s.completions(word)
	}
	if len(words) == 0 && err == nil && len(word) >= minLettersForTwoEdits {
		err = s.terms.TermsNear(fieldWords, word, 2, word[:1], collectInto(&words))
	}
	return slices.DeleteFunc(words, func(near string) bool { return !analysis.IsPlain(near) || s.isOnlyCode(near) }), err
}

// isOnlyCode reports whether a word is a code, such as "eacces", and no message uses it otherwise.
func (s *search) isOnlyCode(word string) bool {
	coded := s.terms.Count(fieldCode, word)
	return coded > 0 && s.terms.Count(fieldMessage, analysis.Term(word)) <= coded
}

// settleCorrections keeps, of each word's corrections, the one in the best record, since the query's other words
// know best what was meant. It reports whether any was dropped.
func (s *search) settleCorrections(text string) (dropped bool) {
	best := s.best(s.matches, 1)
	var mended strings.Builder
	done := 0
	for i := range s.concepts {
		c := &s.concepts[i]
		if len(c.ways) == 0 || c.ways[0].kind != corrected {
			continue
		}
		chosen := 0
		if len(best) > 0 {
			chosen = max(0, slices.IndexFunc(c.ways, func(w way) bool { return w.weights.has(best[0]) }))
		}
		dropped = dropped || len(c.ways) > 1
		c.ways = c.ways[chosen : chosen+1]
		c.rarity = s.rarity(c.ways[0].weights.count)
		c.ways[0].worth = guessWeight * c.rarity
		mended.WriteString(text[done:c.word.start] + c.ways[0].word)
		done = c.word.end
	}
	if done > 0 {
		s.reading.Corrected = mended.String() + text[done:]
	}
	return dropped
}
