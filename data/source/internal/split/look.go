package split

import (
	"bytes"
	"regexp"
	"sync"
)

// Format is what a file appears to be, in words that complete "this is".
type Format string

// The formats that callers tell apart.
const (
	Empty Format = "empty"
	JSON  Format = "JSON"
	CSV   Format = "CSV"
	YAML  Format = "YAML"
)

// Look is what the beginning of a stream shows.
type Look struct {
	Format Format
	// Records says that it has the keys of a record, whatever its format.
	Records bool
	// Malformed says that it opens an object or a list of them, but is not valid JSON.
	Malformed bool
}

// lookLength is how much of a file is searched for signs of its format.
const lookLength = 64 << 10

type signs struct{ objectLine, messageKey, yaml, csv *regexp.Regexp }

var formatSigns = sync.OnceValue(func() signs {
	return signs{
		objectLine: regexp.MustCompile(`(?m)^(\[\s*)?\{\s*"`),
		messageKey: regexp.MustCompile(`(?i)error[-_ ]?message`),
		yaml:       regexp.MustCompile(`^(---|%YAML|- |-\s*$|[\w-]+:(\s|$))`),
		csv:        regexp.MustCompile(`^(sep=.|"?[\w -]*"?([,;\t|] ?"?[\w -]*"?)+)\s*$`),
	}
})

func (s *Splitter) look(text []byte) Look {
	if len(text) == 0 {
		return Look{Format: Empty}
	}
	signs, head := formatSigns(), text[:min(len(text), lookLength)]
	switch {
	case text[0] == '{' || text[0] == '[' && opensObjects(text):
		return s.lookAtJSON(text)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return Look{Format: "a zip archive or a spreadsheet"}
	case bytes.IndexByte(firstLine(head), 0) >= 0:
		return Look{Format: "binary data"}
	case text[0] == '<':
		return Look{Format: "HTML or XML"}
	case mentionsRecord(text):
		return Look{Format: JSON, Records: true}
	}
	if at := signs.objectLine.FindIndex(head); at != nil && mentionsRecord(text[at[0]:]) {
		return Look{Format: JSON, Records: true} // Its first line is a bad one.
	}
	if value, err := s.parseValue(text); err == nil && len(trimSpace(text[len(value):])) == 0 {
		return Look{Format: JSON}
	}
	look := Look{Format: "plain text", Records: signs.messageKey.Match(head)}
	if signs.yaml.Match(firstLine(head)) {
		look.Format = YAML
	} else if signs.csv.Match(firstLine(head)) {
		look.Format = CSV
	}
	return look
}

func (s *Splitter) lookAtJSON(text []byte) Look {
	if mentionsRecord(text) {
		return Look{Format: JSON, Records: true}
	}
	look := Look{Format: JSON}
	if first := bytes.TrimLeft(text, "[ \t\r\n"); bytes.HasPrefix(first, []byte("{")) {
		// A record that lacks its message is still to be reported.
		object, _ := s.parseObject(first)
		look.Records = object.has("record") || object.has("repo") && (len(object.spans) <= 3 || object.has("filePath") || object.has("message"))
	}
	if _, err := s.parseValue(text); err != nil {
		look.Malformed = s.seesEnd() || faultOffset(text, err) < len(text)
	}
	return look
}
