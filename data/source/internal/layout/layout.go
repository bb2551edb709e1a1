// Package layout says where things lie in ErrLookup's dataset, below its data folder.
package layout

import (
	"io/fs"
	"path"
	"strings"
	"unicode"
)

// The dataset's files. The rest of it is an index, which repeats what the projects' files say.
const (
	Manifest     = "manifest.json"
	Projects     = "repos.json"
	Families     = "tags.json"
	Articles     = "info/index.json"
	ProjectsDir  = "repos"
	ProjectFiles = "repos/*/*.json"
	ArticleFiles = "info/*.json"
)

// ManifestFile is the content of the manifest.
type ManifestFile struct {
	DatasetVersion string `json:"datasetVersion"`
	Counts         struct {
		Errors int `json:"errors"`
	} `json:"counts"`
	Files map[string]struct {
		Path   string `json:"path"`
		SHA256 string `json:"sha256"`
	} `json:"files"`
}

// Checksum is the SHA-256 that the manifest gives for a file, if it lists it.
func (m *ManifestFile) Checksum(file string) string {
	for _, listed := range m.Files {
		if listed.Path == "/data/"+file {
			return strings.ToLower(listed.SHA256)
		}
	}
	return ""
}

// ProjectFile is where a project's records lie, unless its name would lead elsewhere.
func ProjectFile(repo string) (file string, safe bool) {
	return ProjectsDir + "/" + repo + ".json", isSafe(repo, 1)
}

// ArticleFile is where an article lies, unless its slug would lead elsewhere.
func ArticleFile(slug string) (file string, safe bool) {
	return "info/" + slug + ".json", isSafe(slug, 0) && slug != "index"
}

// ProjectOf names the project whose records lie in file.
func ProjectOf(file string) (repo string, ok bool) {
	ok, _ = path.Match(ProjectFiles, file) // The pattern is well formed.
	return strings.TrimSuffix(strings.TrimPrefix(file, ProjectsDir+"/"), ".json"), ok
}

// IsArticle reports whether file is one article.
func IsArticle(file string) bool { return path.Dir(file) == path.Dir(Articles) && file != Articles }

func isSafe(name string, slashes int) bool {
	return fs.ValidPath(name) && name != "." && strings.Count(name, "/") == slashes &&
		!strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || !unicode.IsGraphic(r) })
}
