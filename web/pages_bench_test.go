package web

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func BenchmarkPages(b *testing.B) {
	site := newTestSite(b, Options{}, shopRecords()...)
	for name, path := range map[string]string{"results": "/search?q=warehouse", "record": stockPath, "families": "/families"} {
		b.Run(name, func(b *testing.B) {
			request := httptest.NewRequest(http.MethodGet, path, nil)
			request.Header.Set("Accept-Encoding", "gzip")
			for b.Loop() {
				reply := httptest.NewRecorder()
				if site.Config.Handler.ServeHTTP(reply, request); reply.Code != http.StatusOK {
					b.Fatal(reply.Code)
				}
			}
		})
	}
}
