package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// normalise lets routes be plain: they never see the base path, a trailing slash, HEAD or a malformed query.
func (s *server) normalise(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, address := c.Request(), c.Request().URL
		if request.Method == http.MethodHead {
			request.Method = http.MethodGet
		}
		address.Path = routePath(address.Path, s.base.Path)
		if address.RawPath != "" {
			address.RawPath = routePath(address.RawPath, s.base.EscapedPath())
		}
		address.RawQuery = mendQuery(address.RawQuery)
		return next(c)
	}
}

// withCopy gives echo a request that normalise may change. Echo routes by the request that it was given,
// while net/http drops a HEAD reply's body by the method of the original.
func withCopy(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, original *http.Request) {
		request, address := *original, *original.URL
		request.URL = &address
		next.ServeHTTP(w, &request)
	}
}

// routePath strips the base path, unless a proxy already has, and any trailing slashes.
func routePath(path, base string) string {
	if rest, ok := strings.CutPrefix(path, base); ok && (rest == "" || rest[0] == '/') {
		path = rest
	}
	return "/" + strings.Trim(path, "/")
}
