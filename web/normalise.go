package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"errdex/web/api"
)

// normalise lets routes be plain: they never see the base path, a trailing slash, HEAD or a malformed query.
func (s *server) normalise(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		// net/http drops a reply's body by the method of the original, so that stays as it is.
		request, address := *c.Request(), *c.Request().URL
		request.URL = &address
		if request.Method == http.MethodHead {
			request.Method = http.MethodGet
		}
		address.Path = routePath(address.Path, s.base.Path)
		if address.RawPath != "" {
			address.RawPath = routePath(address.RawPath, s.base.EscapedPath())
		}
		address.RawQuery = api.MendQuery(address.RawQuery)
		c.SetRequest(&request)
		return next(c)
	}
}

// routePath strips the base path, unless a proxy already has, and any trailing slashes.
func routePath(path, base string) string {
	if rest, ok := strings.CutPrefix(path, base); ok && (rest == "" || rest[0] == '/') {
		path = rest
	}
	return "/" + strings.Trim(path, "/")
}
