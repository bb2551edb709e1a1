package index

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"errdex/data"
	"errdex/index/internal/paste"
	"errdex/index/internal/syntax"
)

// maxShortLine is the longest text that may hold operators, or be put in a URL.
const maxShortLine = 200

var typedFilters = map[string]Facet{
	"repo": Repo, "family": Family, "tag": Tags, "lang": Language, "severity": Severity, "path": Path,
}

// matchText fills in the matches, the claims and the reading.
func (s *search) matchText(ctx context.Context) error {
	text := strings.TrimSpace(s.query.Text)
	short := len(text) <= maxShortLine && !strings.ContainsAny(text, "\r\n")
	s.reading = Reading{Rest: text, Shareable: short}
	if text == "" {
		s.matches = s.live
		return nil
	}
	if linked, err := s.matchLink(); linked || err != nil {
		return err
	}
	if short {
		operators, err := s.readOperators(ctx, text)
		if err != nil {
			return err
		}
		if operators.HasOperators() {
			if err := s.matchOperators(ctx, operators); err != nil || len(s.filter(s.matches, s.resolve(s.reading.Filters), "")) > 0 {
				return err
			}
			clear(s.tallies)
			s.reading, s.claimed = Reading{Rest: text, Shareable: true, Loosened: true}, nil
		}
	}
	pasted := paste.Read(text)
	if err := s.matchWords(ctx, text, pasted); err != nil {
		return err
	}
	if err := s.claimErrors(ctx, pasted); err != nil {
		return err
	}
	s.reading.Shareable = s.reading.Shareable && (pasted.Typed() || s.isBareMessage(text))
	return nil
}

// maxLevelBytes allows for a label such as "TypeError: " before a message.
const maxLevelBytes = 16

// isBareMessage reports whether a line of output is a known message and little else.
// The rest of a log's line may hold a customer's data, even where no placeholder was filled.
func (s *search) isBareMessage(text string) bool {
	best := s.best(s.matches, 1)
	if len(best) == 0 || s.claimed[best[0]].Line == "" {
		return false
	}
	known := s.outline(best[0])
	return len(text) <= len(known.message)+len(known.code)+maxLevelBytes
}

// readOperators finds the operators of a short line. A program's output has none, whatever its punctuation.
func (s *search) readOperators(ctx context.Context, line string) (syntax.Query, error) {
	operators := syntax.Parse(line, func(name string) bool { return typedFilters[name] != "" })
	if !operators.HasOperators() || operators.Words != "" && !paste.Read(operators.Words).Typed() {
		return syntax.Query{}, nil
	}
	claims, err := s.claims(ctx, paste.Read(line), nil)
	if len(claims) > 0 && belongsToError(operators, s.outline(claims[0].doc).message, claims[0].Values) {
		return syntax.Query{}, err
	}
	return operators, err
}

// belongsToError reports whether what looks like an operator is part of an error that the line holds,
// as the quotes of `relation "t" does not exist` are.
func belongsToError(operators syntax.Query, message string, values []Value) bool {
	printed := message
	for _, value := range values {
		printed += " " + value.Text
	}
	return len(operators.Phrases) > 0 && strings.ContainsAny(printed, `"“`) ||
		slices.ContainsFunc(operators.Excluded, func(word string) bool { return strings.Contains(printed, "-"+word) })
}

func (s *search) matchOperators(ctx context.Context, operators syntax.Query) error {
	s.reading.Rest, s.reading.Phrases, s.reading.Excluded = operators.Rest, operators.Phrases, operators.Excluded
	for _, filter := range operators.Filters {
		s.reading.Filters = append(s.reading.Filters, typedFilter(filter))
	}
	s.matches = s.live
	if operators.Words != "" {
		words := paste.Read(operators.Words)
		if err := s.matchWords(ctx, operators.Words, words); err != nil {
			return err
		}
		if err := s.claimErrors(ctx, words); err != nil {
			return err
		}
	}
	return s.applyPhrases(ctx)
}

// typedFilter also takes a language by its files' ending, as in "lang:py".
func typedFilter(typed syntax.Filter) Filter {
	filter := Filter{typedFilters[typed.Name], typed.Value}
	if filter.Facet == Language {
		filter.Value = cmp.Or((&data.Record{FilePath: "file." + typed.Value}).Language(), typed.Value)
	}
	return filter
}

// claimedScore is above any score that words can give, so that claims lead in their own order.
const claimedScore = 1e6

// claimErrors adds the errors that the text plainly holds to the matches.
func (s *search) claimErrors(ctx context.Context, text *paste.Paste) error {
	claims, err := s.claims(ctx, text, s.best(s.matches, rerankWindow))
	if err != nil {
		return err
	}
	s.claimed = make(map[uint32]claim, len(claims))
	for i, found := range claims {
		if _, repeated := s.claimed[found.doc]; repeated {
			continue
		}
		s.claimed[found.doc] = found
		if at, matched := slices.BinarySearch(s.matches, found.doc); !matched {
			s.matches = slices.Insert(s.matches, at, found.doc)
		}
		s.tallies[found.doc].score = (claimedScore - 4*float32(i)) / s.lift[found.doc]
		if len(found.Values) > 0 {
			s.reading.Shareable = false
		}
		// The error itself is better evidence than a guess at a typo beside it.
		if found.kind == Pattern {
			s.reading.Corrected = ""
		}
	}
	return nil
}
