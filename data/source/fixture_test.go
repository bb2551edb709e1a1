package source

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"errdex/data"
)

func TestMain(m *testing.M) {
	// A fixed seed makes a run repeatable; -rapid.seed still overrides it.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// outcome is all that one reading gave. Records are sorted by message.
type outcome struct {
	records            []*data.Record
	problems, warnings []string
	summary            Summary
	fingerprint        string
	err                error
}

func readAll(t testing.TB, o Options, previous map[string]int, names ...string) (got outcome) {
	t.Helper()
	o.Warn = func(warning string) { got.warnings = append(got.warnings, warning) }
	set, err := Open(t.Context(), names, o)
	if got.err = err; err != nil {
		return got
	}
	defer set.Close()
	got.fingerprint = set.Fingerprint()
	var mutex sync.Mutex
	got.summary, got.err = set.Read(t.Context(), previous, func(r *data.Record) error {
		mutex.Lock()
		defer mutex.Unlock()
		got.records = append(got.records, r)
		return nil
	}, func(problem string) { got.problems = append(got.problems, problem) })
	slices.SortFunc(got.records, func(a, b *data.Record) int { return strings.Compare(a.ErrorMessage+a.ID, b.ErrorMessage+b.ID) })
	return got
}

func readText(t testing.TB, text string) outcome {
	t.Helper()
	return readAll(t, Options{Stdin: strings.NewReader(text)}, nil, "-")
}

func (o outcome) messages() string {
	var messages []string
	for _, r := range o.records {
		messages = append(messages, r.ErrorMessage)
	}
	return strings.Join(messages, " ")
}

// want checks for these messages, and for one problem that contains each of these texts.
func (o outcome) want(t *testing.T, messages string, problems ...string) {
	t.Helper()
	if o.err != nil || o.messages() != messages || !slices.EqualFunc(o.problems, problems, strings.Contains) {
		t.Errorf("got %.200q, problems %q, error %v; want %.200q, problems %q", o.messages(), o.problems, o.err, messages, problems)
	}
}

func (o outcome) wantError(t *testing.T, text string) {
	t.Helper()
	if o.err == nil || !strings.Contains(o.err.Error(), text) {
		t.Errorf("got error %v, want one with %q", o.err, text)
	}
}

func recordOf(repo, message string) string {
	return fmt.Sprintf(`{"repo":%q,"errorMessage":%q}`, repo, message)
}

// expand writes a record for each of A, B and C in text.
var expand = strings.NewReplacer("<A>", recordOf("acme/rail", "a"), "<B>", recordOf("acme/rail", "b"), "<C>", recordOf("acme/rail", "c")).Replace

func writeFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(expand(content)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func gzipped(text string) string {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	fmt.Fprint(w, text)
	w.Close()
	return compressed.String()
}
