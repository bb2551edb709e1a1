package web

import "github.com/labstack/echo/v4"

// routePages registers routes without the base path or a trailing slash. HEAD arrives as GET.
func (s *server) routePages(e *echo.Echo) {}

func (s *server) errorPage(c echo.Context, f failure) error { return c.String(f.status, f.message) }
