package data

import (
	"net/url"
	"strings"
)

// Link is what a record's address says of it: an id, or else a project and a slug.
type Link struct {
	ID         string
	Repo, Slug string
}

// ParseLink reads an id, an address of ours or one of ErrLookup's, with or without its host,
// in any letter case, and with whatever punctuation a sentence glued on.
func ParseLink(text string) (Link, bool) {
	text = strings.ToLower(strings.Trim(text, " \t\r\n()[]<>{}.,;:!?*_~|'\"`“”‘’…"))
	if IsID(text) {
		return Link{ID: text}, true
	}
	address, err := url.Parse(text)
	if err != nil || strings.ContainsAny(text, " \t\n") {
		return Link{}, false
	}
	parts := strings.Split(strings.Trim(address.Path, "/"), "/")
	for i := 1; i < len(parts); i++ {
		if id := parts[i][:min(len(parts[i]), idLength)]; parts[i-1] == "e" && IsID(id) {
			return Link{ID: id}, true
		}
	}
	if len(parts) < 3 {
		return Link{}, false
	}
	last := parts[len(parts)-3:]
	return Link{Repo: last[0] + "/" + last[1], Slug: Slugify(last[2])}, true
}

// LinkKey is the one spelling of a project and slug under which they are looked up.
func LinkKey(repo, slug string) string { return strings.ToLower(repo) + "/" + Slugify(slug) }
