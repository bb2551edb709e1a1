package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"errdex/data"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func TestShapes(t *testing.T) {
	for name, text := range map[string]string{
		"lines":           "<A>\n<B>\n",
		"untidy lines":    "\r\n<A>,\r\n\r\n// a comment\r\n  <B>",
		"returns":         "<A>\r<B>\r",
		"fenced":          "```json\n<A>\n<B>\n```\n",
		"joined":          "<A>\ufeff<B>",
		"pretty":          "{\n \"repo\": \"acme/rail\",\n \"tags\": [\n \"x\"\n ],\n \"errorMessage\": \"a\"\n}\n<B>",
		"array":           "[\n<A>,\n<B>,\n]",
		"arrays":          "[<A>][][[<B>]]",
		"replies":         `{"record":<A>,"datasetVersion":"1"}` + "\n" + `{"datasetVersion":"2","record":<B>}`,
		"wrapper":         `{"repo":"acme/rail","count":2,"page":{"next":null},"items":[<A>,<B>]}`,
		"nested wrapper":  `{"data":{"errors":[<A>,<B>]}}`,
		"keyed by name":   `{"first":<A>,"second":<B>}`,
		"record in extra": `{"seeAlso":[<C>],"repo":"acme/rail","errorMessage":"a"}<B>`,
	} {
		t.Run(name, func(t *testing.T) { readText(t, expand(text)).want(t, "a b") })
	}
}

func TestOnlyRepliesOfTheAPIAreCredited(t *testing.T) {
	got := readText(t, expand(`{"record":<A>,"datasetVersion":"2026-01-02"} <B> {"records":[<C>]}`))
	got.want(t, "a b c")
	if !got.records[0].FromErrLookup || got.records[1].FromErrLookup || got.records[2].FromErrLookup || got.summary.DatasetVersion != "2026-01-02" {
		t.Errorf("got %+v", got)
	}
}

func TestEncodingsAndCompression(t *testing.T) {
	const message = "café “closed” – €5"
	text := strings.Repeat(recordOf("acme/rail", message)+"\r\n", 200)
	encode := func(e encoding.Encoding) string {
		encoded, _ := e.NewEncoder().String(text)
		return encoded
	}
	packer, _ := zstd.NewWriter(nil)
	packed := string(packer.EncodeAll([]byte(text), nil))
	const skippable = "\x50\x2a\x4d\x18\x02\x00\x00\x00hi"
	for name, content := range map[string]string{
		"BOM":             "\ufeff" + text,
		"UTF-16LE":        encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":        encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"bare UTF-16LE":   encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"bare UTF-16BE":   encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"UTF-32":          encode(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		"Windows-1252":    encode(charmap.Windows1252),
		"gzip":            gzipped(text[:99]) + gzipped(text[99:]),
		"gzip of UTF-16":  gzipped(encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))),
		"zstd":            packed,
		"skippable frame": skippable + packed + skippable,
	} {
		t.Run(name, func(t *testing.T) {
			got := readAll(t, Options{Stdin: iotest.HalfReader(strings.NewReader(content))}, nil, "-")
			got.want(t, strings.TrimSpace(strings.Repeat(message+" ", 200)))
		})
	}
}

func TestABadRecordIsSkippedAndPlaced(t *testing.T) {
	huge := recordOf("acme/rail", strings.Repeat("x", 5<<20))
	deep := func(n int) string {
		return `{"repo":"a/b","errorMessage":"x","more":` + strings.Repeat("[", n) + strings.Repeat("]", n) + "}"
	}
	for name, c := range map[string]struct {
		text     string
		problems []string
	}{
		"unclosed":         {"<A>\n{\"repo\":\"a/b\"\n<B>\n", []string{":2: invalid JSON: the record is never closed"}},
		"unclosed string":  {"<A>\n{\"repo\":\"a/\n<B>\n", []string{":2: invalid JSON"}},
		"awaits a value":   {"<A>\n{\"repo\":\n<B>\n", []string{":2: invalid JSON"}},
		"open list":        {"{\"tags\":[\n<A>\n<B>\n", []string{":1: invalid JSON"}},
		"stray bracket":    {"<A>\n{\"repo\"][\n<B>\n", []string{":2: invalid JSON"}},
		"broken reply":     {"{\"record\":<C>\n<A>\n<B>\n", []string{":1: invalid JSON"}},
		"whole last line":  {"<A>\n<B>\n{\"repo\":\"a/b\"\n", []string{":3: invalid JSON"}},
		"title":            {"Exported records\n<A>\n<B>", []string{":1: not a record"}},
		"several in a row": {"<A>\n{oops\n[INFO] done\n42\n{\"a\":,1}\n<B>", []string{":2: invalid", ":3: not a", ":4: not a", ":5: invalid JSON"}},
		"no message":       {"<A>\n\n{\"repo\":\"a/b\"}\n<B>", []string{"standard input:3: errorMessage is missing"}},
		"pretty":           {"<A>\n{\n  \"repo\": \"a/b\"\n  \"x\": {\n  }\n}\n<B>", []string{":2: invalid JSON on line 4"}},
		"in an array":      {`[<A>,{"repo":nope,"x":"}"},null,<B>]`, []string{":1: invalid JSON", ":1: not a record"}},
		"null comes first": {`[null,<A>,<B>]`, []string{":1: not a record"}},
		"pretty array":     {"[\n  <A>,\n  {\n    \"repo\": \"a/b\",\n  <B>\n]", []string{":3: invalid JSON"}},
		"in a wrapper":     {"{\"errors\":[\n<A>,\n{\"repo\" 1},\n<B>]}", []string{":3: invalid JSON"}},
		"too large":        {"<A>\n" + huge + "\n<B>", []string{":2: the record is larger than the limit of 1 MiB"}},
		"large in array":   {"[<A>," + huge + ",<B>]", []string{":1: the record is larger"}},
		"deep":             {"<A>\n" + deep(70) + "\n" + deep(50_000) + "\n<B>", []string{"limit of 64 levels", "limit of 64 levels"}},
	} {
		t.Run(name, func(t *testing.T) { readText(t, expand(c.text)).want(t, "a b", c.problems...) })
	}
}

func TestASourceThatCannotBeReadFails(t *testing.T) {
	compressed := gzipped(strings.Repeat(expand("<A>\n"), 100))
	packer, _ := zstd.NewWriter(nil)
	packed := string(packer.EncodeAll([]byte(expand("<A>\n<B>\n")), nil))
	bomb := string(packer.EncodeAll([]byte(strings.Repeat("#"+strings.Repeat(" ", 1<<16)+"\n", 128)), nil))
	for text, want := range map[string]string{
		"<A>\n{\"repo\":\"acme/ra":          "standard input:2: the file is cut off",
		"<A>\n{\n  \"repo\": \"a/b\",\n":    "standard input:2: the file is cut off",
		"[<A>,\n<B>":                        "cut off",
		`{"errors":[<A>,<B>]`:               "cut off",
		`[<A>,{"repo":"a/b,"x":1},<B>]`:     "nothing after it can be read",
		compressed[:len(compressed)-6]:      "cut off",
		compressed[:5]:                      "cut off",
		packed[:len(packed)-6]:              "cut off",
		packed + strings.Repeat(bomb, 20):   "expands past the limit",
		" \n":                               "is empty",
		"[]":                                "is empty of records",
		`{"name":"x"}`:                      "no usable record",
		"repo,errorMessage\na/b,x\n":        "this is CSV; expected JSON",
		"- repo: a/b\n":                     "this is YAML; expected JSON",
		"<!doctype html>":                   "this is HTML",
		strings.Repeat("[", 1<<20):          "expected JSON",
		"<A>" + strings.Repeat("\nx", 2000): "gave up",
	} {
		readText(t, expand(text)).wantError(t, want)
	}
}

func TestWrappersAndLinesBeyondTheWindow(t *testing.T) {
	record := `{"repo":"acme/rail","errorMessage":"a","documentation":"` + strings.Repeat("é", 4000) + "\"},\n"
	got := readText(t, `{"version":1,"data":{"records":[`+strings.Repeat(record, 1200)+`{}]},"datasetVersion":"9"}`)
	got.want(t, strings.TrimSpace(strings.Repeat("a ", 1200)), ":1201: repo is missing")
	if got.summary.DatasetVersion != "9" {
		t.Errorf("version %q", got.summary.DatasetVersion)
	}
}

func TestNoCutOfAnArrayPassesForWhole(t *testing.T) {
	whole := expand("[\n  <A>,\n  {\"record\": <B>},\n  {\n    \"repo\": \"a/b\",\n    \"lineNumber\": 12,\n    \"errorMessage\": \"c\"\n  }\n]")
	for length := range len(whole) {
		if got := readText(t, whole[:length]); got.err == nil {
			t.Errorf("%q was read as whole", whole[:length])
		}
	}
}

func TestADamagedLineCostsNoOther(t *testing.T) {
	opensArray := regexp.MustCompile(`\}[ ,]*\[|\][ ,]*\[ *\{`)
	rapid.Check(t, func(r *rapid.T) {
		line := `{"repo":"acme/rail","tags":["x","y"],"more":{"n":1},"errorMessage":"say \"z\""}`
		from := rapid.IntRange(1, len(line)).Draw(r, "from")
		to := rapid.IntRange(from, len(line)).Draw(r, "to")
		damaged := line[:from] + rapid.StringMatching(`[\[\]{}",:\\a ]{0,3}`).Draw(r, "insert") + line[to:]
		if opensArray.MatchString(damaged) {
			r.Skip("this reads as an array that is cut off, which fails the build")
		}
		got := readText(t, expand("<A>\n"+damaged+"\n<B>\n<C>\n"))
		others := 0
		for _, record := range got.records {
			if record.Repo == "acme/rail" && len(record.Tags) == 0 && len(record.ErrorMessage) == 1 {
				others++
			}
		}
		if got.err != nil || others < 3 || len(got.records) == 3 && len(got.problems) == 0 {
			r.Fatalf("%s gave %q, %q, %v", damaged, got.messages(), got.problems, got.err)
		}
	})
}

func TestReadingStops(t *testing.T) {
	silent, _ := io.Pipe()
	defer silent.Close()
	ctx, cancel := context.WithCancel(t.Context())
	set, _ := Open(ctx, []string{"-"}, Options{Stdin: silent})
	go cancel()
	if _, err := set.Read(ctx, nil, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("waiting on a pipe: %v", err)
	}
	full := errors.New("disk full")
	set, _ = Open(t.Context(), []string{"-"}, Options{Stdin: strings.NewReader(strings.Repeat(`{"repo":"a/b","errorMessage":"x","slug":"x"}`, 5000))})
	if _, err := set.Read(t.Context(), nil, func(*data.Record) error { return full }, nil); !errors.Is(err, full) {
		t.Errorf("a failing receiver: %v", err)
	}
}

// FuzzRead holds that whatever is read is a record that any JSON library reads alike, and that reads back unchanged.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"<A>\n{\"repo\":\n<B>", `[<A>,{"record":<B>,"datasetVersion":"1"}]`, gzipped(expand("<A>")), "\xff\xfe{\x00}\x00",
		`{"Repo":"a/b","error_message":["x"],"ID":7,"lineNumber":"8","tags":"A, b","analyzedAt":"3 May 2026","x":{"y":[1]}}`,
	} {
		f.Add([]byte(expand(seed)))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, r := range readText(t, string(content)).records {
			var standard data.Record
			if err := json.Unmarshal(r.JSON, &standard); err != nil || !data.IsID(r.ID) || r.Slug == "" || strings.ContainsAny(string(r.JSON), "\r\n") {
				t.Fatalf("%s: %v", r.JSON, err)
			}
			if !reflect.DeepEqual([]any{r.ID, r.Repo, r.ErrorMessage, r.Tags}, []any{standard.ID, standard.Repo, standard.ErrorMessage, standard.Tags}) {
				t.Fatalf("%s was read as %+v", r.JSON, r)
			}
			if again := readText(t, string(r.JSON)); len(again.records) != 1 || string(again.records[0].JSON) != string(r.JSON) {
				t.Fatalf("%s read back as %+v", r.JSON, again)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var lines strings.Builder
	prose := strings.Repeat(`The \"seat\" map is stale.\n`, 40)
	for i := range 5000 {
		fmt.Fprintf(&lines, `{"id":"%016x","repo":"acme/rail","slug":"seat-%d","errorMessage":"seat {} is taken","lineNumber":%d,`+
			`"sourceCode":"%s","documentation":"%s","solutions":["%s"],"tags":["seat","map"],"analyzedAt":"2026-01-02T03:04:05Z"}`+"\n",
			i, i, i, prose, prose, prose)
	}
	b.SetBytes(int64(lines.Len()))
	for b.Loop() {
		if got := readText(b, lines.String()); len(got.records) != 5000 {
			b.Fatal(got.err)
		}
	}
}

func TestTrailingCommasAndCommentsArePassedOver(t *testing.T) {
	const typed = "{\n  \"repo\": \"acme/rail\", // ours\n  \"errorMessage\": \"a,}\",\n  \"solutions\": [\n    \"Wait,]\", // \"or\", ]\n  ],\n  \"own\": {\"desk\": 4, },\n}"
	for _, text := range []string{typed, "[" + typed + ",]", `{"errors": [` + typed + ",],}"} {
		got := readText(t, text)
		got.want(t, "a,}")
		if len(got.records) != 1 || !strings.Contains(string(got.records[0].JSON), `"solutions":["Wait,]"],"own":{"desk":4}`) {
			t.Errorf("%s was read as %+v", text, got.records)
		}
	}
}
