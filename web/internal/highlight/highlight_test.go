package highlight

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func kindAt(lines [][]Token, word string) Kind {
	for _, line := range lines {
		for _, token := range line {
			if strings.Contains(token.Text, word) {
				return token.Kind
			}
		}
	}
	return "missing"
}

func TestKinds(t *testing.T) {
	for _, c := range []struct {
		name, language, code string
		want                 map[string]Kind
	}{
		{"plain Go", "Go", "// why\nreturn errors.New(\"bad\")", map[string]Kind{"why": Comment, "return": Keyword, "bad": String}},
		{"inside a docstring", "Python", "    the end of it.\n    \"\"\"\n    raise ValueError('bad')", map[string]Kind{"the end": String, "raise": Keyword}},
		{"before a docstring", "Python", "def f():\n    \"\"\"\n    Prose.\n    \"\"\"\n    raise E", map[string]Kind{"def": Keyword, "Prose": String, "raise": Keyword}},
		{"inside a comment", "Java", " * if it's new\n */\nthrow new E();", map[string]Kind{"it's": Comment, "throw": Keyword}},
		{"inside a string", "Rust", "   the rest of it\",\n);\nreturn bail!(\"bad\");", map[string]Kind{"the rest": String, "return": Keyword, "bad": String}},
		{"a pattern is no comment", "Go", "return glob(\"a*/\")", map[string]Kind{"return": Keyword}},
		{"unknown language", "", "return 1", map[string]Kind{"return": ""}},
		{"minified", "JavaScript", strings.Repeat("return 1;", 200), map[string]Kind{"return": ""}},
	} {
		lines := Lines(c.code, c.language)
		for word, want := range c.want {
			if got := kindAt(lines, word); got != want {
				t.Errorf("%s: %q is of kind %q, want %q", c.name, word, got, want)
			}
		}
	}
}

func TestLanguagesWithOtherNamesInChroma(t *testing.T) {
	for _, language := range []string{"C#", "C++", "F#", "Objective-C", "Shell", "Visual Basic", "Dockerfile"} {
		if lexerFor(language) == nil {
			t.Errorf("%s has no lexer", language)
		}
	}
}

// Line numbers are anchors, so not even a leading blank line may go.
func TestLinesKeepEveryCharacter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom([]string{"Go", "Python", "Rust", "TypeScript", "Ruby", ""}).Draw(t, "language")
		code := rapid.StringMatching("([a-c \t\n\"'`/*#é{}]|if|\"\"\"){0,40}x").Draw(t, "code")
		var lines []string
		for _, tokens := range Lines(code, language) {
			line := ""
			for _, token := range tokens {
				line += token.Text
			}
			lines = append(lines, line)
		}
		if got := strings.Join(lines, "\n"); got != code {
			t.Fatalf("got %q", got)
		}
	})
}

func BenchmarkLines(b *testing.B) {
	code := strings.Repeat("    if let Some(row) = table.find(id).await? { bail!(\"no row {}\", id); }\n", 40)
	for b.Loop() {
		Lines(code, "Rust")
	}
}
