package index

import (
	"os"
	"strings"
	"testing"
)

func TestStarterQueriesFindTheirRecordFirst(t *testing.T) {
	dir := t.TempDir()
	state := openState(t, dir, Options{})
	if err := state.LoadOrStarter(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	c := hold(t, state)
	if kept := must(os.ReadDir(dir)); len(kept) > 0 || !c.Info().Starter {
		t.Errorf("the starter left %v in the state folder, or is not marked", kept)
	}
	if got := c.Examples(); len(got) != 4 {
		t.Errorf("the starter's examples are %q", got)
	}
	asked := 0
	for line := range strings.Lines(string(must(os.ReadFile("testdata/starter-queries.txt")))) {
		id, text, ok := strings.Cut(strings.TrimSpace(line), "\t")
		if !ok || line[0] == '#' {
			continue
		}
		asked++
		got := must(c.Search(t.Context(), Query{Text: strings.ReplaceAll(text, `\n`, "\n"), Limit: 2}))
		if len(got.Hits) == 0 || got.Hits[0].Record.ID != id {
			t.Errorf("%q finds %q, want %s", text, messagesOf(got), id)
		}
	}
	if asked < 40 {
		t.Errorf("only %d queries were read", asked)
	}
}
