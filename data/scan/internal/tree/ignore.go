package tree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// notProduct lists what a scan leaves out unless it is told otherwise: hidden, test, vendored and generated files.
const notProduct = `
.*
test/
tests/
testdata/
__tests__/
__testUtils__/
__mocks__/
__fixtures__/
*_test/
e2e/
benches/
*_test.go
test_*.py
*_test.py
*_tests.py
tests.py
conftest.py
test.rs
tests.rs
*_test.rs
*_tests.rs
*.test.*
*.spec.*
*.e2e-spec.*
*.cy.*
*.stories.*
vendor/
vendored/
_vendor/
third_party/
third-party/
node_modules/
bower_components/
site-packages/
**/dist/**/*js
*.min.*js
*.bundle.js
*.d.ts
*.d.[cm]ts
*.pb.go
*.pb.gw.go
*_pb2.py
*_pb2_grpc.py
*_pb.js
*.generated.*
__generated__/
`

// rule is a line of a .gitignore file.
type rule struct {
	// folder is where the rule applies: "" or a path that ends in a slash.
	folder string
	glob   string
	// anchored rules match the whole path below folder, and others the last name.
	anchored, foldersOnly, negated bool
}

// rules are in rising order of precedence.
type rules []rule

// escapeBraces makes braces the plain characters that they are to git.
var escapeBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

func parseRules(folder, text string) rules {
	var parsed rules
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		glob := strings.TrimRight(line, " ")
		if glob == "" || glob[0] == '#' {
			continue
		}
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " "
		}
		r := rule{folder: folder}
		glob, r.negated = strings.CutPrefix(glob, "!")
		glob, r.foldersOnly = strings.CutSuffix(glob, "/")
		r.anchored = strings.Contains(glob, "/")
		if strings.HasSuffix(glob, "/**") {
			// To git, a/** is what is inside a, and not a itself.
			glob += "/*"
		}
		r.glob = escapeBraces.Replace(strings.TrimPrefix(glob, "/"))
		parsed = append(parsed, r)
	}
	return parsed
}

// parseExcludes reads patterns that a person gave, which unlike a file's are refused when they are malformed.
func parseExcludes(folder string, patterns []string) (rules, error) {
	var all rules
	for _, pattern := range patterns {
		parsed := parseRules(folder, pattern)
		if len(parsed) != 1 || !doublestar.ValidatePattern(parsed[0].glob) {
			return nil, fmt.Errorf("cannot exclude %q: not a pattern in .gitignore's syntax", pattern)
		}
		all = append(all, parsed...)
	}
	return all, nil
}

// decide reports whether the last rule that matches a path ignores it, and whether any matches.
func (rs rules) decide(path string, isFolder bool) (ignored, matched bool) {
	name := path[strings.LastIndexByte(path, '/')+1:]
	for _, r := range slices.Backward(rs) {
		subject := name
		if r.anchored {
			subject = strings.TrimPrefix(path, r.folder)
		}
		if (isFolder || !r.foldersOnly) && doublestar.MatchUnvalidated(r.glob, subject) {
			return !r.negated, true
		}
	}
	return false, false
}
