package checkout

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// Remote is a repository on a code host. It holds no credentials.
type Remote struct {
	// Site is the host's web address, such as https://github.com, or "" if it is not known.
	Site string
	// Path is the owner, any subgroups and the name.
	Path []string
}

// ParseRemote reads a remote's address: a URL, or git@host:owner/name. A folder is no remote.
func ParseRemote(address string) (Remote, bool) {
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		scheme, rest = "ssh", address
	}
	// A password may hold anything, even a slash, so all goes up to the last "@".
	rest = rest[strings.LastIndexByte(rest, '@')+1:]
	if !isURL {
		if host, _, found := strings.Cut(rest, ":"); !found || len(host) < 2 || strings.Contains(host, "/") {
			return Remote{}, false
		}
		rest = strings.Replace(rest, ":", "/", 1)
	}
	parsed, err := url.Parse(scheme + "://" + rest)
	if err != nil || parsed.Hostname() == "" {
		return Remote{}, false
	}
	path, ok := ParsePath(parsed.Path)
	return Remote{Site: site(parsed), Path: path}, ok
}

// ParsePath splits owner/name, with any subgroups between them.
func ParsePath(text string) ([]string, bool) {
	parts := strings.Split(strings.TrimSuffix(strings.Trim(text, "/"), ".git"), "/")
	unfit := func(part string) bool {
		return strings.Trim(part, ".") == "" || strings.ContainsFunc(part, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.~+", r)
		})
	}
	if len(parts) < 2 || slices.ContainsFunc(parts, unfit) {
		return nil, false
	}
	return parts, true
}

func site(address *url.URL) string {
	host := strings.ToLower(address.Hostname())
	switch {
	case strings.Contains(host, "bitbucket.") || strings.HasSuffix(host, "dev.azure.com") || strings.HasSuffix(host, ".visualstudio.com"):
		// Their pages have other addresses than those that Link makes.
		return ""
	case address.Scheme == "http" || address.Scheme == "https":
		return address.Scheme + "://" + strings.ToLower(address.Host)
	}
	// People name a host github.com-work, in ssh's configuration, to choose a key for it.
	for _, public := range []string{"github.com", "gitlab.com"} {
		if strings.HasPrefix(host, public+"-") || host == "ssh."+public || host == "altssh."+public {
			host = public
		}
	}
	return "https://" + host
}

// Repo is the repository's name in a catalogue, which has one slash: subgroups join their owner, as group-sub/name.
func (r Remote) Repo() string {
	if len(r.Path) == 0 {
		return ""
	}
	last := len(r.Path) - 1
	return strings.Join(r.Path[:last], "-") + "/" + r.Path[last]
}

// Link returns the address of a line of a file at a commit or a tag, or "" if any of them is unknown.
func (r Remote) Link(ref, file string, line int) string {
	if r.Site == "" || r.Path == nil || ref == "" {
		return ""
	}
	view := "blob"
	if strings.Contains(r.Site, "gitlab") || len(r.Path) > 2 {
		view = "-/blob"
	}
	page := url.URL{Path: strings.Join(slices.Concat(r.Path, []string{view, ref, file}), "/")}
	return fmt.Sprintf("%s/%s#L%d", r.Site, page.EscapedPath(), line)
}
