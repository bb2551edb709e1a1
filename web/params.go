package web

import (
	"net/url"

	"errdex/index"
	"errdex/web/api"
)

// The pages read filters and numbers as the API does.

func parseFilters(values url.Values) ([]index.Filter, error) { return api.ParseFilters(values) }

func intParam(values url.Values, name string, fallback, lowest, highest int) (int, error) {
	return api.ParseInt(values, name, fallback, lowest, highest)
}
