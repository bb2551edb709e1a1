// Package language finds the places where a source file raises errors.
//
// Go is read with go/parser. Every other language is a dialect: a file that gives the shared reader its
// literals, its declarations and its ways to raise, and an entry in finders.
package language

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"errdex/data/scan/internal/syntax"
)

// Kind is the way in which an error is raised.
type Kind uint8

// The kinds of site.
const (
	// Raised is an error that is returned, raised or thrown.
	Raised Kind = iota
	Panicked
	Logged
	// Fatal is a log call that ends the program.
	Fatal
)

// Site is a place that raises an error.
type Site struct {
	Kind Kind
	// Offset is where it is in the source, in bytes.
	Offset int
	// Message is a template, with the language's own placeholders.
	Message    string
	Class      string
	HTTPStatus int
	// Comment is that of the declaration around the site.
	Comment string
}

var finders = map[string]func(source string) ([]Site, error){
	".go": findInGo,
	".rs": findInRust,
	".py": findInPython, ".pyw": findInPython,
	".js": findInJavaScript, ".jsx": findInJavaScript, ".mjs": findInJavaScript, ".cjs": findInJavaScript, ".tsx": findInJavaScript,
	".ts": findInTypeScript, ".mts": findInTypeScript, ".cts": findInTypeScript,
}

// Known reports whether the file's name is that of a language that Find reads.
func Known(name string) bool { return finders[path.Ext(name)] != nil }

// Find returns the sites of a Known file, in order. Its source is UTF-8, with lines that end in "\n".
// An error begins with the name and the line.
func Find(name, source string) ([]Site, error) {
	sites, err := finders[path.Ext(name)](source)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("%s:%d: %w", name, 1+strings.Count(source[:min(fault.Offset, len(source))], "\n"), err)
	}
	slices.SortStableFunc(sites, func(a, b Site) int { return a.Offset - b.Offset })
	return sites, err
}
