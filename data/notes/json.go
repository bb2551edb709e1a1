package notes

import (
	"bytes"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// asYAML rewrites a file that is JSON so that a YAML parser reads the same values on the same lines.
// That parser knows neither the escape \/ nor surrogate pairs, and refuses some characters that JSON leaves bare.
// Any other text is returned as it is.
func asYAML(text []byte) []byte {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if kind := decoder.PeekKind(); kind != '[' && kind != '{' {
		return text
	}
	var rewritten []byte
	for copied := 0; ; {
		token, err := decoder.ReadToken()
		if err != nil {
			return text
		}
		end := int(decoder.InputOffset())
		if token.Kind() == '"' {
			start := copied + bytes.IndexByte(text[copied:], '"')
			rewritten = strconv.AppendQuote(append(rewritten, text[copied:start]...), token.String())
			copied = end
		}
		if decoder.StackDepth() == 0 {
			return append(rewritten, text[copied:]...)
		}
	}
}
