package data

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

const idLength = 16

// DeriveID returns the id that ErrLookup gives to an error raised in a file.
func DeriveID(repo, code, message, filePath string) string {
	sum := sha256.Sum256([]byte(repo + "\x01" + cmp.Or(code, message) + "\x01" + cmp.Or(filePath, "unknown")))
	return hex.EncodeToString(sum[:idLength/2])
}

// IsID reports whether text is 16 lower-case hexadecimal digits.
func IsID(text string) bool {
	return len(text) == idLength && strings.Trim(text, "0123456789abcdef") == ""
}

// Slugify keeps the ASCII letters and digits of text, in lower case, with single hyphens between their runs.
func Slugify(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	return cmp.Or(strings.Join(words, "-"), "error")
}
