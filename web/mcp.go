package web

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const mcpPath = "/mcp"

func (s *server) routeMCP(e *echo.Echo) {
	mcpServer := newMCPServer(&tools{s.state, s.metrics, s.options.Log}, s.options.Version)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return mcpServer }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true,
		// checkHost does this job, and knows the name that a proxy on the same host forwards.
		DisableLocalhostProtection: true,
	})
	e.Any(mcpPath, func(c echo.Context) error {
		request := c.Request()
		if origin := request.Header.Get(echo.HeaderOrigin); origin != "" && !s.isOwnOrigin(c, origin) {
			return failure{http.StatusForbidden, "pages of other origins may not call MCP"}
		}
		handler.ServeHTTP(c.Response(), request.WithContext(withCaller(request.Context(), s.absolute(c, ""))))
		return nil
	})
}

func (s *server) isOwnOrigin(c echo.Context, origin string) bool {
	return origin+s.path("") == s.absolute(c, "")
}

// caller is who a tool answers. It travels as a context's value, since the SDK keeps those but not the context's end.
type caller struct {
	// root is the site's address, which without a base URL depends on the request.
	root    string
	present context.Context
}

type callerKey struct{}

func withCaller(ctx context.Context, root string) context.Context {
	return context.WithValue(ctx, callerKey{}, caller{root, ctx})
}

func callerOf(ctx context.Context) caller { return ctx.Value(callerKey{}).(caller) }
