package notes

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"errdex/data"

	"golang.org/x/text/encoding/unicode"
)

func read(t *testing.T, text string) ([]Entry, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("notes.yaml", []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Read("notes.yaml")
}

const written = `# What support knows.
- id: 0000000000001e10 #seats
  remark: Ask the café team in #rail-help.
  Customer words: it will not book
  tags: Seat Map, urgent
  family: No Seat # was wrong
- link: https://help.example.com/acme/rail/no-seat/
  solution:
    - Restart it: then wait
    - 404
- &shared
  project: acme/rail
  message: "no seat {}"
  prevention: !always book early
- <<: *shared
  message: coach full
`

func TestNotesAsPeopleSaveThem(t *testing.T) {
	tip := data.Note{PreventionTips: []string{"!always book early"}}
	want := []Entry{
		{Place: "notes.yaml:2", Link: data.Link{ID: "0000000000001e10"}, Note: data.Note{
			Remark: "Ask the café team in #rail-help.", CustomerWords: []string{"it will not book"}, Tags: []string{"seat-map", "urgent"}, BackgroundTag: "no-seat",
		}},
		{Place: "notes.yaml:7", Link: data.Link{Repo: "acme/rail", Slug: "no-seat"}, Note: data.Note{Solutions: []string{"Restart it: then wait", "404"}}},
		{Place: "notes.yaml:11", Repo: "acme/rail", Message: "no seat {}", Note: tip},
		{Place: "notes.yaml:15", Repo: "acme/rail", Message: "coach full", Note: tip},
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(written)
	for _, text := range []string{
		strings.NewReplacer("# What support knows.", "```yaml", "remark: ", "remark:\u00a0", "\n  ", "\n\u00a0 ").Replace(written) + "```",
		written, "\ufeff" + strings.ReplaceAll(written, "\n", "\r\n"), wide, strings.ReplaceAll(written, "é", "\xe9"),
		strings.Replace(written, "# What support knows.", "notes:", 1), strings.Replace(written, "# What support knows.", "---", 1) + "---\n",
	} {
		if got, err := read(t, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.30q: got %+v, %v", text, got, err)
		}
	}
}

func TestWholeRecordsAreNotes(t *testing.T) {
	got, err := read(t, "[\n\t"+`{"id":"0123456789abcdef","repo":"a/b","errorMessage":"m","lineNumber":3,"errorCode":null,`+
		`"documentation":"a\/b \ud83d\ude86","exampleFix":null,"author":"model-written"},`+"\n"+
		`{"id":"1123456789abcdef","repo":"a/b","errorMessage":"has no prose","severity":"info"}]`)
	want := []Entry{{Place: "notes.yaml:2", Link: data.Link{ID: "0123456789abcdef"}, Note: data.Note{Author: "model-written", Documentation: "a/b 🚆"}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFileOfCommentsHasNoNotes(t *testing.T) {
	if got, err := read(t, "# Nothing yet.\n"); err != nil || len(got) != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	const id = "- id: 0123456789abcdef\n"
	laughs := "- &a [x, x, x, x, x, x, x, x, x]\n"
	for name := 'b'; name < 'p'; name++ {
		laughs += "- &" + string(name) + " [" + strings.Repeat("*"+string(name-1)+", ", 9) + "]\n"
	}
	for text, want := range map[string]string{
		id + "  soluton: x":                `notes.yaml:2: unknown key "soluton"; the nearest is "solutions"`,
		id + "  remark: x\n  id: other":    "notes.yaml:3: id is already given on line 1",
		id + "  remark: Note: call first":  "notes.yaml:2: invalid YAML",
		id + "  remark: {0}":               "notes.yaml:2: remark takes text",
		id + "  severity: info\n  note: x": "notes.yaml:2: a note cannot change or match on severity",
		id:                                 "notes.yaml:1: the note says nothing",
		"- id: 12\n  remark: x":            `notes.yaml:1: "12" is neither an id`,
		"- project: a/b\n  remark: x":      "notes.yaml:1: the note names no record",
		"- just words":                     "notes.yaml:1: expected a note",
		laughs:                             "expand past the limit",
		"- &a {<<: *a}":                    "nest too deep",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
	if _, err := Read(filepath.Join(t.TempDir(), "gone.yaml")); err == nil || !strings.Contains(err.Error(), "gone.yaml") {
		t.Errorf("a missing file: %v", err)
	}
}
