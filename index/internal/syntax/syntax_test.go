package syntax

import (
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	for line, want := range map[string]Query{
		`disk “no space” -tmp Repo:acme/shop`: {
			Filters: []Filter{{"repo", "acme/shop"}}, Phrases: []string{"no space"}, Excluded: []string{"tmp"},
			Rest: `disk “no space” -tmp`, Words: "disk no space",
		},
		`path:"my files/a.go" -"dry run"`: {Filters: []Filter{{"path", "my files/a.go"}}, Excluded: []string{"dry run"}, Rest: `-"dry run"`},
	} {
		if got := Parse(line, isFilter); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", line, got, want)
		}
	}
}

func TestPunctuationIsText(t *testing.T) {
	for _, line := range []string{`Rack::Timeout New: 1`, `path::join path: x`, `git --global set -e -1 a-b`, `5" disk`, `key="value"`} {
		if got := Parse(line, isFilter); got.HasOperators() || got.Words != line {
			t.Errorf("%s is read as %+v", line, got)
		}
	}
}

func isFilter(name string) bool { return name == "repo" || name == "path" }
