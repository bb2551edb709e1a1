package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func secure(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, contentPolicy)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		// An address may hold a query, which GitHub has no business seeing.
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		return next(c)
	}
}

// checkHost stops a web page from reading a loopback server by pointing a name of its own at 127.0.0.1.
func (s *server) checkHost(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.options.loopbackOnly && !s.answersTo(c.Request().Host) {
			return failure{http.StatusForbidden, "this server answers only to loopback names and the host of --base-url"}
		}
		return next(c)
	}
}

func (s *server) answersTo(host string) bool {
	name := hostName(host)
	if address, err := netip.ParseAddr(name); err == nil && address.IsLoopback() {
		return true
	}
	// Only programs, such as a balancer's health check, send no host at all.
	return name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost") || name == hostName(s.base.Host)
}

func hostName(host string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: host}).Hostname(), "."))
}

// allowOrigins opens the API to the configured origins.
// It answers a preflight itself, because browsers send no password with one.
func (s *server) allowOrigins(next echo.HandlerFunc) echo.HandlerFunc {
	origins := s.options.CORSOrigins
	return func(c echo.Context) error {
		request, header := c.Request(), c.Response().Header()
		if len(origins) == 0 || !isAPI(request) {
			return next(c)
		}
		origin := "*"
		if !slices.Contains(origins, origin) {
			origin = request.Header.Get(echo.HeaderOrigin)
			header.Add(echo.HeaderVary, echo.HeaderOrigin)
		}
		if !slices.Contains(origins, origin) {
			return next(c)
		}
		header.Set(echo.HeaderAccessControlAllowOrigin, origin)
		header.Set(echo.HeaderAccessControlAllowMethods, "GET, POST, OPTIONS")
		header.Set(echo.HeaderAccessControlAllowHeaders, "Content-Type, Authorization")
		if request.Method == http.MethodOptions {
			return c.NoContent(http.StatusNoContent)
		}
		return next(c)
	}
}

func (s *server) checkPassword(next echo.HandlerFunc) echo.HandlerFunc {
	// Comparing digests hides the password's length too.
	wanted := sha256.Sum256([]byte(s.options.Password))
	return func(c echo.Context) error {
		if s.options.Password == "" || isHealthCheck(c.Request()) {
			return next(c)
		}
		given := sha256.Sum256([]byte(passwordOf(c.Request())))
		if subtle.ConstantTimeCompare(given[:], wanted[:]) == 1 {
			return next(c)
		}
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Basic realm="errdex", charset="UTF-8"`)
		return failure{http.StatusUnauthorized, "a password is needed, with any user name or as a bearer token"}
	}
}

func passwordOf(request *http.Request) string {
	if _, password, ok := request.BasicAuth(); ok {
		return password
	}
	if scheme, token, _ := strings.Cut(request.Header.Get(echo.HeaderAuthorization), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return ""
}
