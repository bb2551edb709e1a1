package prose

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func bracketed(text string) string {
	var shown strings.Builder
	for _, part := range Split(text) {
		if part.Code {
			shown.WriteString("«" + text[part.Start:part.End] + "»")
		} else {
			shown.WriteString(text[part.Start:part.End])
		}
	}
	return shown.String()
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"call `open()` on Vec<T> in __init__": "call «open()» on Vec<T> in __init__",
		"``a ` b`` and `c`":                   "«a ` b» and «c»",
		"an unpaired ` stays":                 "an unpaired ` stays",
		"…of_a_span` and then `code`.":        "…of_a_span` and then «code».",
		"调用`open`失败":                          "调用«open»失败",
		"key=`.env`":                          "key=«.env»",
		"":                                    "",
	} {
		if got := bracketed(text); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestSplitLosesOnlyBackticks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching("[a` é.<]{0,30}").Draw(t, "text")
		bare := strings.NewReplacer("`", "", "«", "", "»", "")
		if got := bracketed(text); bare.Replace(got) != bare.Replace(text) {
			t.Fatalf("%q reads as %q", text, got)
		}
	})
}

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"two\r\n  lines\x1b":             "two lines",
		"cut between whole words please": "cut between whole…",
		strings.Repeat("界", 30):          strings.Repeat("界", 20) + "…",
	} {
		if got := Line(text, 20); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}
