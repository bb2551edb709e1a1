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
		handler.ServeHTTP(c.Response(), request.WithContext(withRoot(request.Context(), s.absolute(c, ""))))
		return nil
	})
}

func (s *server) isOwnOrigin(c echo.Context, origin string) bool {
	return origin+s.path("") == s.absolute(c, "")
}

type rootKey struct{}

// withRoot tells the tools the site's address, which without a base URL depends on the request.
func withRoot(ctx context.Context, root string) context.Context {
	return context.WithValue(ctx, rootKey{}, root)
}

func rootOf(ctx context.Context) string {
	root, _ := ctx.Value(rootKey{}).(string)
	return root
}
