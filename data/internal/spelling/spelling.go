// Package spelling evens out the ways in which people write keys, tags and project names.
package spelling

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Key gives one form to errorCode, ErrorCode, error_code and "Error code".
func Key(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, key)
}

// Tag writes a tag or a family in lower case, with hyphens for spaces.
func Tag(tag string) string {
	return strings.Join(strings.Fields(strings.ToLower(tag)), "-")
}

// Tags writes each tag as Tag does, and leaves out the empty ones.
func Tags(given []string) (tags []string) {
	for _, tag := range given {
		if tag = Tag(tag); tag != "" {
			tags = append(tags, tag)
		}
	}
	return tags
}

// SplitTags separates tags that were typed as one string.
func SplitTags(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;|\n", r) })
}

var cloneAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:https?://[^/]+/|git@[^/:]+:|github\.com/)([^/]+/[^/]+?)(?:\.git)?/?$`)
})

// Repo reads owner/name, alone or in the address that the project is cloned from.
func Repo(text string) (repo string, ok bool) {
	repo = strings.TrimSpace(text)
	if strings.Contains(repo, ":") || strings.Count(repo, "/") > 1 {
		repo = strings.Trim(cloneAddress().ReplaceAllString(repo, "$1"), "/")
	}
	owner, name, _ := strings.Cut(repo, "/")
	return repo, owner != "" && name != "" && !strings.Contains(name, "/") &&
		!strings.ContainsFunc(repo, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
}
