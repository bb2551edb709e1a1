package api

import (
	"bytes"
	_ "embed"
	"encoding/json"
)

//go:embed openapi.json
var description []byte

// Description is the API's OpenAPI document, for a site at root.
func Description(root string) []byte {
	quoted, _ := json.Marshal(root) // A string always encodes.
	return bytes.Replace(description, []byte(`"http://127.0.0.1:8080"`), quoted, 1)
}
