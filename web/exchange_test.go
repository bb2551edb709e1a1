package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

const (
	ledgerID      = "00000000000000a1"
	ledgerMessage = "ledger shard {} refused the settlement batch after {} attempts"
	ledgerPaste   = "2026-01-02 ERROR ledger shard 7 refused the settlement batch after 3 attempts"
)

// ledgerRecords is one full record, one with no family, and thirty that share the word "quota".
func ledgerRecords() []string {
	records := []string{
		`{"id":"` + ledgerID + `","repo":"acme/ledger","slug":"shard-refused","errorMessage":"` + ledgerMessage + `",` +
			`"filePath":"src/settle.rs","lineNumber":12,"backgroundTag":"batch-refused","documentation":"A shard is read-only.",` +
			`"solutions":["Promote the standby."],"owner":{"team":"<payments>"}}`,
		`{"id":"00000000000000a2","repo":"acme/ledger","errorCode":"E_QUOTA_GONE","errorMessage":"the quota table is gone"}`,
	}
	for n := range 30 {
		records = append(records, fmt.Sprintf(
			`{"repo":"acme/meter","errorMessage":"quota exceeded in zone%d","filePath":"meter.go","backgroundTag":"family-%d"}`, n, n%25))
	}
	return records
}

// exchange is a request's reply, read to its end.
type exchange struct {
	t       testing.TB
	request *http.Request
	status  int
	header  http.Header
	body    string
}

// send takes headers as "Name: value".
func (site *testSite) send(t testing.TB, method, path, body string, headers ...string) exchange {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, site.URL+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for _, header := range headers {
		switch name, value, _ := strings.Cut(header, ": "); name {
		case "Host":
			request.Host = value
		case "Transfer-Encoding":
			request.ContentLength = -1
		default:
			request.Header.Set(name, value)
		}
	}
	response, err := site.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return exchange{t, request, response.StatusCode, response.Header, string(content)}
}

func (site *testSite) fetch(t testing.TB, path string, headers ...string) exchange {
	t.Helper()
	return site.send(t, http.MethodGet, path, "", headers...)
}

func (e exchange) expect(status int, parts ...string) exchange {
	e.t.Helper()
	if e.status != status {
		e.t.Errorf("%s %.80s: status %d, want %d: %.300s", e.request.Method, e.request.URL.RequestURI(), e.status, status, e.body)
	}
	for _, part := range parts {
		if !strings.Contains(e.body, part) {
			e.t.Errorf("%s %.80s: no %s in %.900s", e.request.Method, e.request.URL.RequestURI(), part, e.body)
		}
	}
	return e
}

func (e exchange) expectHeader(name, want string) exchange {
	e.t.Helper()
	if got := e.header.Get(name); got != want {
		e.t.Errorf("%s %.80s: %s is %q, want %q", e.request.Method, e.request.URL.RequestURI(), name, got, want)
	}
	return e
}

func decoded[Reply any](t testing.TB, text string) (reply Reply) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &reply); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return reply
}
