package paste

import (
	"iter"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// Key is the hash of a word, or of two words in a row. Templates are indexed and found by keys.
type Key uint64

// String is the key as an index's term. Stored indexes depend on it.
func (k Key) String() string { return strconv.FormatUint(uint64(k>>16), 36) }

const (
	emptyKey Key = 14695981039346656037
	keyPrime Key = 1099511628211
)

// extend returns the key of k's word with more letters after it.
func (k Key) extend(letters string) Key {
	for _, r := range letters {
		k = (k ^ Key(unicode.ToLower(r))) * keyPrime
		k ^= k >> 29
		k *= keyPrime
	}
	return k
}

// spare is the key as an anchor that is looked up only where a paste may be cut.
func (k Key) spare() Key { return ^k }

func wordKey(word string) Key       { return emptyKey.extend(word) }
func pairKey(first, second Key) Key { return (first*keyPrime ^ first>>31 ^ second) * keyPrime }

// words yields the runs of letters in text. Digits are left out, since they are mostly values,
// and an ideograph is a word by itself.
func words(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		start := -1
		for i, r := range text {
			letter := 'a' <= r|0x20 && r|0x20 <= 'z' || r >= utf8.RuneSelf && unicode.IsLetter(r)
			alone := letter && isIdeograph(r)
			if start >= 0 && (!letter || alone) {
				if !yield(span{start, i}) {
					return
				}
				start = -1
			}
			if alone && !yield(span{i, i + utf8.RuneLen(r)}) {
				return
			}
			if letter && !alone && start < 0 {
				start = i
			}
		}
		if start >= 0 {
			yield(span{start, len(text)})
		}
	}
}
