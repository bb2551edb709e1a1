package starter_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"errdex/data"
	"errdex/data/starter"
)

// releaseTags names the release of each project on which its errors were reproduced.
var releaseTags = map[string]string{
	"git/git":           "v2.39.5",
	"golang/go":         "go1.26.8",
	"nodejs/node":       "v20.20.2",
	"postgres/postgres": "REL_15_18",
	"python/cpython":    "v3.11.7",
}

func readRecords(t *testing.T) []data.Record {
	t.Helper()
	names, err := fs.Glob(starter.Files, "*.json")
	if err != nil {
		t.Fatal(err)
	}
	var all []data.Record
	for _, name := range names {
		content, err := starter.Files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var records []data.Record
		if err := json.Unmarshal(content, &records); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all = append(all, records...)
	}
	return all
}

func TestStarterSpansProjectsAndFamilies(t *testing.T) {
	records := readRecords(t)
	if len(records) < 50 {
		t.Errorf("%d records, want at least 50", len(records))
	}
	perProject := map[string]int{}
	firstProject := map[string]string{}
	sharedFamilies := map[string]bool{}
	for _, r := range records {
		perProject[r.Repo]++
		if first, seen := firstProject[r.BackgroundTag]; !seen {
			firstProject[r.BackgroundTag] = r.Repo
		} else if first != r.Repo {
			sharedFamilies[r.BackgroundTag] = true
		}
	}
	for repo := range releaseTags {
		if perProject[repo] < 9 {
			t.Errorf("%s has %d records, want at least 9", repo, perProject[repo])
		}
	}
	if len(sharedFamilies) < 12 {
		t.Errorf("%d families span projects, want at least 12", len(sharedFamilies))
	}
}

func TestRecordsHaveDerivedIDsAndUniqueAddresses(t *testing.T) {
	taken := map[string]bool{}
	for _, r := range readRecords(t) {
		name := r.Repo + "/" + r.Slug
		if want := data.DeriveID(r.Repo, r.ErrorCode, r.ErrorMessage, r.FilePath); r.ID != want {
			t.Errorf("%s: id is %s, want %s", name, r.ID, want)
		}
		if r.Slug != data.Slugify(r.Slug) {
			t.Errorf("%s: malformed slug", name)
		}
		if taken[r.ID] || taken[name] {
			t.Errorf("%s: another record has its id or slug", name)
		}
		taken[r.ID], taken[name] = true, true
	}
}

func TestRecordsAreExplainedMarkedAndCopyNoSource(t *testing.T) {
	for _, r := range readRecords(t) {
		if r.Author != "model-written" {
			t.Errorf("%s: author is %q, want model-written", r.Slug, r.Author)
		}
		if r.SourceCode != "" || r.SourceCodeStart != 0 || r.SourceCodeEnd != 0 {
			t.Errorf("%s: has a snippet", r.Slug)
		}
		if r.Documentation == "" || r.TriggerScenarios == "" || r.CommonSituations == "" ||
			len(r.Solutions) < 2 || len(r.PreventionTips) == 0 {
			t.Errorf("%s: lacks part of its explanation", r.Slug)
		}
		if r.BackgroundTag == "" || len(r.Tags) == 0 {
			t.Errorf("%s: lacks a family or tags", r.Slug)
		}
	}
}

func TestLinksArePinned(t *testing.T) {
	const link = "https://github.com/%s/blob/%s/%s#L"
	for _, r := range readRecords(t) {
		if tag, ok := releaseTags[r.Repo]; ok {
			if want := fmt.Sprintf(link+"%d", r.Repo, tag, r.FilePath, r.LineNumber); r.GitHubURL != want {
				t.Errorf("%s: link is %s, want %s", r.Slug, r.GitHubURL, want)
			}
			continue
		}
		// Errors known from ErrLookup keep its link, to a range of lines at a commit.
		if len(r.AnalyzedSHA) != 40 || !strings.HasPrefix(r.GitHubURL, fmt.Sprintf(link, r.Repo, r.AnalyzedSHA, r.FilePath)) {
			t.Errorf("%s: link %s is pinned to neither a release nor its commit", r.Slug, r.GitHubURL)
		}
	}
}
