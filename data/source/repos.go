package source

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"errdex/data/internal/spelling"
)

// MatchRepo reports whether repo matches one of the patterns, in any letter case.
// A pattern is owner/name with shell wildcards, such as acme/*. An owner alone stands for all its projects.
func MatchRepo(patterns []string, repo string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(wholePattern(pattern), strings.ToLower(repo)) // A malformed one matches nothing.
		return matched
	})
}

func wholePattern(pattern string) string {
	pattern, _ = spelling.Repo(strings.ToLower(pattern))
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
		return pattern + "/*"
	}
	return pattern
}

func checkPatterns(patterns []string) error {
	for _, pattern := range patterns {
		if _, err := path.Match(wholePattern(pattern), ""); err != nil {
			return fmt.Errorf("%q is not a pattern of projects, such as acme/billing or acme/*", pattern)
		}
	}
	return nil
}

// selected is MatchRepo for a filter, where no pattern at all lets everything through.
func selected(patterns []string, repo string) bool {
	return len(patterns) == 0 || MatchRepo(patterns, repo)
}
