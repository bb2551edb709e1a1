package web

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/labstack/echo/v4"
)

// maxPooledBytes keeps the buffer of a rare large reply, such as a sitemap, from staying in memory.
const maxPooledBytes = 256 << 10

// draft is a reply that has not been sent.
type draft struct {
	bytes.Buffer
	header http.Header
	status int
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

func newDraft(header http.Header) *draft {
	d := drafts.Get().(*draft)
	d.header, d.status = header, http.StatusOK
	return d
}

func (d *draft) Header() http.Header    { return d.header }
func (d *draft) WriteHeader(status int) { d.status = status }
func (d *draft) Flush()                 {}

func (d *draft) recycle() {
	if d.Cap() <= maxPooledBytes {
		d.Reset()
		d.header = nil
		drafts.Put(d)
	}
}

// send writes the draft, or 304 if the client holds it. Edition names the program and the generation.
func (d *draft) send(c echo.Context, edition string) error {
	isGet := c.Request().Method == http.MethodGet
	switch {
	case d.header.Get(echo.HeaderCacheControl) != "":
	case isGet:
		d.header.Set(echo.HeaderCacheControl, "private, no-cache")
	default:
		// Anything stricter may stop a browser's Back from showing the answer to a POST.
		d.header.Set(echo.HeaderCacheControl, "private")
	}
	if isGet && d.status == http.StatusOK {
		tag := entityTag(edition, d.Bytes())
		d.header.Set("Etag", tag)
		if hasEntityTag(c.Request(), tag) {
			return c.NoContent(http.StatusNotModified)
		}
	}
	if d.Len() > 0 {
		d.header.Set(echo.HeaderContentLength, strconv.Itoa(d.Len()))
	}
	c.Response().WriteHeader(d.status)
	_, _ = d.WriteTo(c.Response()) // It fails only if the client has gone.
	return nil
}

// entityTag is weak because compression changes the bytes.
func entityTag(edition string, body []byte) string {
	return `W/"` + strconv.FormatUint(xxhash.Sum64String(edition)^xxhash.Sum64(body), 36) + `"`
}

func hasEntityTag(request *http.Request, tag string) bool {
	held := request.Header.Get("If-None-Match")
	return held == "*" || strings.Contains(held, strings.TrimPrefix(tag, "W/"))
}
