package paste

import (
	"iter"
	"strings"
)

const (
	maxCodeBytes = 80
	// maxSharers is how many records may share a code for it to name an error amid other text.
	maxSharers = 8
)

var cues = wordSet("code codes errcode errorcode error_code error errors err errno sqlstate status statuscode status_code http")

// mention is a code's place in a paste.
type mention struct {
	span
	// enough says that the code alone names the error. Otherwise it only supports a template that fits.
	enough bool
}

// codesIn finds the records whose codes the paste uses as codes.
func (f *Finder) codesIn(p *Paste) (map[uint32]mention, error) {
	var mentions map[uint32]mention
	typed, done := p.Typed(), map[string]bool{}
	for _, l := range p.lines {
		text := p.slice(l.span)
		for token, use := range codeUses(text, typed) {
			code := strings.ToLower(text[token.from:token.to])
			docs, err := f.withCode(code)
			if err != nil {
				return nil, err
			}
			if len(docs) == 0 || done[code] || len(mentions) > maxCandidates {
				continue
			}
			if use == bare {
				r, err := f.record(docs[0])
				if err != nil {
					return nil, err
				}
				if !isIdentifier(r.Code) {
					continue
				}
			}
			// A log's "status 500" is its application's, not a record's.
			isStatus := isNumber(code) && (len(code) < 3 || len(code) == 3 && !typed)
			enough := use == whole || len(docs) <= maxSharers && !isStatus
			if done[code] = true; mentions == nil {
				mentions = map[uint32]mention{}
			}
			for _, doc := range docs {
				mentions[doc] = mention{span{l.from + token.from, l.from + token.to}, enough}
			}
		}
	}
	return mentions, nil
}

func (f *Finder) withCode(code string) ([]uint32, error) {
	docs, ok := f.coded[code]
	if ok {
		return docs, nil
	}
	docs, err := f.catalogue.Coded(code, maxPostings)
	if err == nil {
		f.coded[strings.Clone(code)] = docs
	}
	return docs, err
}

// use is how plainly a token stands as a code.
type use int

const (
	bare  use = iota // amid other words: only a code that is no word or number counts
	cued             // after "error" or "code", or set off in capitals
	whole            // all that was asked
)

// codeUses yields the tokens of a line that may be codes.
func codeUses(text string, typed bool) iter.Seq2[span, use] {
	return func(yield func(span, use) bool) {
		// A code may be any text, such as "auth/invalid-email" or "Not Found".
		if typed && len(text) <= maxCodeBytes && !yield(span{0, len(text)}, whole) {
			return
		}
		var previous span
		onlyCues, afterStatus := true, false
		for token := range tokens(text) {
			word, before := text[token.from:token.to], strings.ToLower(text[previous.from:previous.to])
			how, between := bare, text[previous.to:token.from]
			switch isCued := (cues[before] || afterStatus) && len(between) <= 4; {
			case onlyCues && len(text) <= maxCodeBytes && (typed || isCued && isNumber(word)) && strings.Trim(text[token.to:], ` ?!.'")]`) == "":
				how = whole
			case isCued && (isNumber(word) || strings.HasSuffix(before, "code") && between != " "), isLabel(text, token):
				how = cued
			}
			afterStatus = before == "http" && isNumber(word) // an API's own code follows its HTTP status
			onlyCues, previous = onlyCues && cues[strings.ToLower(word)], token
			if len(word) > maxCodeBytes || how == bare && !mayBeCode(word) {
				continue
			}
			if !yield(token, how) {
				return
			}
			// The last part of "errors/E0382" or "Errno.ENOENT" may be the code.
			if cut := strings.LastIndexAny(word, "./") + 1; cut > 0 {
				if cues[word[strings.LastIndexAny(word[:cut-1], "./")+1:cut-1]] {
					how = cued
				} else {
					how = bare
				}
				if (how == cued || mayBeCode(word[cut:])) && !yield(span{token.from + cut, token.to}, how) {
					return
				}
			}
		}
	}
}

// tokens yields runs of letters and digits, with the marks that join them, and a number's minus sign.
func tokens(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			if text[i] == '-' && isDigit(at(text, i+1)) && !isWordByte(at(text, i-1)) {
				i++
			}
			for isWordByte(at(text, i)) || i > start && strings.IndexByte("-./", at(text, i)) >= 0 && isWordByte(at(text, i+1)) {
				i++
			}
			if i > start && !yield(span{start, i}) {
				return
			}
		}
	}
}

// mayBeCode spares the index the times, addresses and numbers of a log.
func mayBeCode(token string) bool {
	return len(token) >= 3 && strings.ContainsFunc(token, func(r rune) bool { return r >= 'A' && r != '_' })
}

func isNumber(token string) bool { return numberLen(token) == len(token) }

// isLabel recognises "TIMEOUT:" and "[TIMEOUT]".
func isLabel(text string, token span) bool {
	word, after := text[token.from:token.to], at(text, token.to)
	return (after == ':' || after == ']') && mayBeCode(word) && word == strings.ToUpper(word) && !isLevel(word)
}

// isIdentifier reports whether a record's code is no ordinary word: "E0382", "not_found", "NoSuchKey", "ENOENT".
func isIdentifier(code string) bool {
	if strings.HasSuffix(code, "Error") || strings.HasSuffix(code, "Exception") {
		return nameParts(code) > 2 // "TypeError" is the class of too many errors to name one
	}
	isErrno := len(code) >= 3 && code[0] == 'E' && code == strings.ToUpper(code)
	lower := strings.ToLower(code)
	return strings.ContainsAny(code, "0123456789_-./") || nameParts(code) > 1 || isErrno && !stopWords[lower] && !stockWords[lower]
}
