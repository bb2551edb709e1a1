package web

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"errdex/index"
	"errdex/static"
	"errdex/web/internal/view"
)

const (
	sitemapNamespace  = "http://www.sitemaps.org/schemas/sitemap/0.9"
	sitemapPartFormat = "/sitemaps/%d.xml"
)

// sitemapLimit is the protocol's limit on the addresses of one file. A test lowers it.
var sitemapLimit = 50_000

func (s *server) robots(c echo.Context) error {
	// Filters combine without end, so crawlers are kept to the pages that the sitemap lists.
	return c.String(http.StatusOK, fmt.Sprintf("User-agent: *\nDisallow: %[1]s/search$\nDisallow: %[1]s/*?\n\nSitemap: %s\n",
		s.path(""), s.absolute(c, "/sitemap.xml")))
}

// sitemapFile is a urlset or a sitemapindex.
type sitemapFile struct {
	XMLName xml.Name
	Pages   []sitemapEntry `xml:"url"`
	Parts   []sitemapEntry `xml:"sitemap"`
}

type sitemapEntry struct {
	Address string `xml:"loc"`
	Changed string `xml:"lastmod,omitempty"`
}

func (s *server) sitemap(c echo.Context) error {
	browsing := browsingPaths(catalogueOf(c))
	parts := sitemapParts(len(browsing) + catalogueOf(c).Info().Records)
	if parts == 1 {
		return s.writeSitemapPart(c, browsing, 0)
	}
	file := sitemapFile{XMLName: xml.Name{Space: sitemapNamespace, Local: "sitemapindex"}}
	for part := range parts {
		file.Parts = append(file.Parts, sitemapEntry{Address: s.absolute(c, fmt.Sprintf(sitemapPartFormat, part+1))})
	}
	return c.XML(http.StatusOK, file)
}

func sitemapParts(addresses int) int { return (addresses + sitemapLimit - 1) / sitemapLimit }

func (s *server) sitemapPart(c echo.Context) error {
	browsing := browsingPaths(catalogueOf(c))
	for part := range sitemapParts(len(browsing) + catalogueOf(c).Info().Records) {
		if c.Request().URL.Path == fmt.Sprintf(sitemapPartFormat, part+1) {
			return s.writeSitemapPart(c, browsing, part*sitemapLimit)
		}
	}
	return s.followLink(c)
}

// writeSitemapPart lists a stretch of the site: first the pages for browsing, then the records.
func (s *server) writeSitemapPart(c echo.Context, browsing []string, offset int) error {
	file := sitemapFile{XMLName: xml.Name{Space: sitemapNamespace, Local: "urlset"}}
	root := s.absolute(c, "")
	for _, path := range browsing[min(offset, len(browsing)):min(offset+sitemapLimit, len(browsing))] {
		file.Pages = append(file.Pages, sitemapEntry{Address: root + path})
	}
	for record, err := range catalogueOf(c).Records(max(offset-len(browsing), 0), sitemapLimit-len(file.Pages)) {
		if err != nil {
			return err
		}
		entry := sitemapEntry{Address: root + record.Path()}
		if changed := record.ChangedAt(); !changed.IsZero() {
			entry.Changed = changed.UTC().Format(time.DateOnly)
		}
		file.Pages = append(file.Pages, entry)
	}
	return c.XML(http.StatusOK, file)
}

// browsingPaths leaves out a family of one record, whose page would only repeat it.
func browsingPaths(catalogue *index.Catalogue) []string {
	paths := []string{"/", "/families", "/repos"}
	for _, project := range catalogue.Projects() {
		paths = append(paths, view.ProjectPath(project.Repo))
	}
	for _, family := range catalogue.Families() {
		if family.Records > 1 {
			paths = append(paths, view.FamilyPath(family.Name))
		}
	}
	return paths
}

type openSearchDescription struct {
	XMLName                               xml.Name `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
	ShortName, Description, InputEncoding string
	Image                                 string
	URL                                   openSearchURL `xml:"Url"`
}

type openSearchURL struct {
	Type     string `xml:"type,attr"`
	Template string `xml:"template,attr"`
}

func (s *server) openSearch(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderContentType, "application/opensearchdescription+xml; charset=utf-8")
	return c.XML(http.StatusOK, openSearchDescription{
		ShortName:     "errdex",
		Description:   "Find an error by its message or symptom",
		InputEncoding: "UTF-8",
		Image:         s.absolute(c, static.Path("icon.svg")),
		URL:           openSearchURL{Type: echo.MIMETextHTML, Template: s.absolute(c, "/search?q={searchTerms}")},
	})
}
