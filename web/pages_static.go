package web

import (
	"net/http"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"errdex/static"
)

// asset also answers under an older hash, for a page that was open during an upgrade, but not for keeps.
func (s *server) asset(c echo.Context) error {
	address := c.Request().URL.Path
	name := path.Base(address)
	asset, ok := static.Find(name)
	if !ok || strings.Count(address, "/") != strings.Count(static.Path(name), "/") {
		return s.followLink(c)
	}
	if address == static.Path(name) {
		c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
	}
	return c.Blob(http.StatusOK, asset.ContentType, asset.Body)
}

// favicon is for browsers that are showing JSON or Markdown, where no page names the icon.
func (s *server) favicon(c echo.Context) error {
	icon, _ := static.Find("icon.svg")
	return c.Blob(http.StatusOK, icon.ContentType, icon.Body)
}
