package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"errdex/index"
)

const (
	// maxBodyBytes has room for the longest text at its worst escaping, as in \u001b or %0D%0A, and for filters.
	maxBodyBytes  = 6*index.MaxTextBytes + 64<<10
	searchTimeout = 5 * time.Second
	catalogueKey  = "catalogue"
)

// answer runs a handler between memory and memory. So a slow client holds neither a turn nor a generation,
// a failure never leaves half a page, and an ETag can be drawn from what is really sent.
func (s *server) answer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if isHealthCheck(c.Request()) || c.Path() == metricsPath {
			return next(c)
		}
		if err := readBody(c); err != nil {
			return err
		}
		if err := s.queue.enter(c.Request().Context()); err != nil {
			return err
		}
		response := c.Response()
		client := response.Writer
		reply := newDraft(client.Header())
		defer reply.recycle()

		response.Writer = reply
		generation := s.compose(c, reply, next)
		response.Writer, response.Committed, response.Size = client, false, 0

		return reply.send(c, s.options.Version+generation)
	}
}

// compose spends a turn on the handler's reply, or on its failure's, and names the generation that it came from.
func (s *server) compose(c echo.Context, reply *draft, handler echo.HandlerFunc) (generation string) {
	defer s.queue.leave()
	catalogue, err := s.state.Acquire()
	if err == nil {
		defer catalogue.Release()
		defer c.Set(catalogueKey, nil)
		c.Set(catalogueKey, catalogue)
		generation = catalogue.Info().Generation
	}
	if err == nil || !needsCatalogue(c.Path()) {
		err = survive(func() error { return handler(c) })
	}
	if err != nil {
		reply.Reset()
		c.Response().Committed = false
		c.Error(err)
	}
	return generation
}

// needsCatalogue is false for what the page that shows the first build needs, and for routes that say so themselves.
func needsCatalogue(route string) bool {
	for _, prefix := range []string{"/static/", "/favicon", "/robots.txt", mcpPath, openAPIPath} {
		if strings.HasPrefix(route, prefix) {
			return false
		}
	}
	return true
}

// survive turns a panic into an error.
func survive(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic of type %T\n%s", cause, debug.Stack()) // The value might quote the query.
		}
	}()
	return work()
}

func readBody(c echo.Context) error {
	request := c.Request()
	if request.ContentLength == 0 {
		return nil
	}
	if request.ContentLength > maxBodyBytes {
		return index.ErrTextTooLong
	}
	body, err := io.ReadAll(io.LimitReader(request.Body, maxBodyBytes+1))
	switch {
	case err != nil:
		return failure{http.StatusBadRequest, "the request's body could not be read to its end"}
	case len(body) > maxBodyBytes:
		return index.ErrTextTooLong
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}

// catalogueOf returns the generation that the request holds. It is nil only for an error page or an asset.
func catalogueOf(c echo.Context) *index.Catalogue {
	catalogue, _ := c.Get(catalogueKey).(*index.Catalogue)
	return catalogue
}

// search is how a page searches.
func (s *server) search(c echo.Context, q index.Query) (*index.Result, error) {
	return metered{catalogueOf(c), s.metrics}.Search(c.Request().Context(), q)
}

// metered is a catalogue whose searches are limited in time, and counted.
type metered struct {
	*index.Catalogue
	metrics *metrics
}

func (m metered) Search(ctx context.Context, q index.Query) (*index.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	result, err := m.Catalogue.Search(ctx, q)
	if err == nil {
		m.metrics.countSearch(q, result)
	}
	return result, err
}
