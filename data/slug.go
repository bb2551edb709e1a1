package data

import (
	"cmp"
	"path"
	"strings"
)

const (
	maxSlugLength = 60
	// idDigitsInSlug is how much of its id a record adds to a slug that nothing else sets apart.
	idDigitsInSlug = 6
)

// DeriveSlug returns the slug that ErrLookup gives to an error when no other in its project has it.
func DeriveSlug(code, message, filePath string) string {
	codeWords, messageWords := slugWords(code), slugWords(message)
	if codeWords != "" && strings.Trim(codeWords, "0123456789-") == "" {
		return joinSlug(codeWords, messageWords)
	}
	return joinSlug(cmp.Or(codeWords, messageWords, stemWords(filePath), "error"), "")
}

// FreeSlug returns the first of ErrLookup's choices of slug for r that is not taken in r's project.
// Call it on records in the order of their ids, and no slug depends on the order of files.
func FreeSlug(r *Record, taken func(slug string) bool) string {
	plain := DeriveSlug(r.ErrorCode, r.ErrorMessage, r.FilePath)
	choices := []string{plain}
	if message := slugWords(r.ErrorMessage); plain == slugWords(r.ErrorCode) && message != plain {
		choices = append(choices, joinSlug(plain, message))
	}
	if stem := stemWords(r.FilePath); stem != plain {
		choices = append(choices, joinSlug(plain, stem))
	}
	for _, slug := range append(choices, plain+"-"+r.ID[:min(len(r.ID), idDigitsInSlug)]) {
		if !taken(slug) {
			return slug
		}
	}
	return plain + "-" + r.ID
}

// slugWords is Slugify without its stand-in for text that has no ASCII letter or digit.
func slugWords(text string) string {
	if !strings.ContainsAny(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789") {
		return ""
	}
	return Slugify(text)
}

func stemWords(filePath string) string {
	if filePath == "unknown" {
		return ""
	}
	name := path.Base(filePath)
	return slugWords(strings.TrimSuffix(name, path.Ext(name)))
}

// joinSlug joins two runs of words, and cuts the result between words if it is too long.
func joinSlug(first, second string) string {
	slug := strings.TrimSuffix(first+"-"+second, "-")
	if len(slug) <= maxSlugLength {
		return slug
	}
	if gap := strings.LastIndexByte(slug[:maxSlugLength+1], '-'); gap > 0 {
		return slug[:gap]
	}
	return slug[:maxSlugLength]
}
