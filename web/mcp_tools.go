package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errdex/data"
	"errdex/index"
	"errdex/web/api"
	"errdex/web/internal/share"
)

// staleAfter is how long a mirror may go unconfirmed before search_error says so.
const staleAfter = 24 * time.Hour

// tools are ErrLookup's MCP tools, with its arguments and results.
type tools struct {
	state   *index.State
	metrics *metrics
	log     *slog.Logger
}

func newMCPServer(t *tools, version string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "errdex", Version: version}, &mcp.ServerOptions{
		Instructions: "When a program fails, give its output to search_error as it is. Then read the best match with get_error.",
		// The tools never change, so a client has nothing to hold a connection open for.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	addTool(server, t.log, "search_error", "Find the source and the fixes of an error from its message, a stack trace, a log or a symptom. "+
		"A matchType of pattern or exact-code is that very error; fuzzy only shares words with it.", t.searchError)
	addTool(server, t.log, "get_error", "Read a whole record as Markdown: meaning, solutions and source. Give id, or repo and slug.", t.getError)
	addTool(server, t.log, "list_repos", "List the projects whose errors the catalogue holds.", t.listRepos)
	addTool(server, t.log, "refresh_dataset", "Move to the newest catalogue that has been built, and report it. It downloads nothing.", t.refreshDataset)
	return server
}

// addTool adds a tool whose result is blocks of text.
func addTool[Arguments any](
	server *mcp.Server, log *slog.Logger, name, description string, run func(context.Context, Arguments) ([]string, error),
) {
	schema, err := jsonschema.For[Arguments](nil)
	if err != nil {
		panic(err) // Only a fault in the declaration of Arguments gets here.
	}
	schema.AdditionalProperties = nil // Unknown arguments are ignored, as they are by ErrLookup.
	tool := &mcp.Tool{
		Name: name, Description: description, InputSchema: schema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, arguments Arguments) (*mcp.CallToolResult, any, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(callerOf(ctx).present, cancel)()
		// The SDK runs a tool in a goroutine of its own, where a panic would end the process.
		var blocks []string
		err := survive(func() (err error) {
			blocks, err = run(ctx, arguments)
			return err
		})
		if err != nil {
			f := failureOf(err)
			if f.status == http.StatusInternalServerError {
				log.Error("tool failed", "tool", name, "error", err)
			}
			return nil, nil, f
		}
		result := &mcp.CallToolResult{}
		for _, text := range blocks {
			result.Content = append(result.Content, &mcp.TextContent{Text: text})
		}
		return result, nil, nil
	})
}

func jsonBlock(reply any) ([]string, error) {
	var text strings.Builder
	err := api.Encode(&text, reply)
	return []string{strings.TrimSpace(text.String())}, err
}

type searchArguments struct {
	Message string  `json:"message" jsonschema:"The error as it was printed, up to 256 KiB, or a description of it"`
	Repo    string  `json:"repo,omitempty" jsonschema:"Search only this project, as owner/name"`
	Limit   float64 `json:"limit,omitempty" jsonschema:"How many matches to give: 5 by default, 25 at most"`
}

type searchOutcome struct {
	*api.SearchReply
	Stale bool `json:"stale"`
}

func (t *tools) searchError(ctx context.Context, arguments searchArguments) ([]string, error) {
	if strings.TrimSpace(arguments.Message) == "" {
		return nil, api.ParameterError("message must not be empty")
	}
	request := api.SearchRequest{Text: arguments.Message, Limit: wholeLimit(arguments.Limit)}
	if arguments.Repo != "" {
		request.Filters = []index.Filter{{Facet: index.Repo, Value: arguments.Repo}}
	}
	catalogue, err := t.state.Acquire()
	if err != nil {
		return nil, err
	}
	defer catalogue.Release()
	reply, err := api.Search(ctx, metered{catalogue, t.metrics}, request, callerOf(ctx).root)
	if err != nil {
		return nil, err
	}
	return jsonBlock(searchOutcome{reply, secondsSince(catalogue.Info().FetchedAt) > staleAfter.Seconds()})
}

type recordArguments struct {
	ID   string `json:"id,omitempty" jsonschema:"The record's id, from search_error, or its link"`
	Repo string `json:"repo,omitempty" jsonschema:"The project, as owner/name, if there is no id"`
	Slug string `json:"slug,omitempty" jsonschema:"The record's slug in that project"`
}

func (t *tools) getError(ctx context.Context, arguments recordArguments) ([]string, error) {
	link := data.Link{Repo: arguments.Repo, Slug: arguments.Slug}
	if arguments.ID != "" {
		var ok bool
		if link, ok = data.ParseLink(arguments.ID); !ok {
			return nil, index.ErrNotFound
		}
	} else if link.Repo == "" || link.Slug == "" {
		return nil, api.ParameterError("give id, or both repo and slug")
	}
	catalogue, err := t.state.Acquire()
	if err != nil {
		return nil, err
	}
	defer catalogue.Release()
	record, err := catalogue.Find(link)
	if err != nil {
		return nil, err
	}
	page := callerOf(ctx).root + record.Path()
	return []string{share.Markdown(record, page), "Source: " + page}, nil
}

func (t *tools) listRepos(context.Context, struct{}) ([]string, error) {
	catalogue, err := t.state.Acquire()
	if err != nil {
		return nil, err
	}
	defer catalogue.Release()
	return jsonBlock(reposOf(catalogue))
}

type refreshArguments struct {
	Full bool `json:"full,omitempty" jsonschema:"Has no effect, since the whole catalogue is always at hand"`
}

type refreshOutcome struct {
	Updated        bool   `json:"updated"`
	DatasetVersion string `json:"datasetVersion"`
	Errors         int    `json:"errors"`
	Prefetched     *int   `json:"prefetched,omitempty"`
}

func (t *tools) refreshDataset(ctx context.Context, arguments refreshArguments) ([]string, error) {
	updated, err := t.state.Load(ctx, nil)
	// With no store, or with one that another process is busy with, what is served is the newest.
	if err != nil && !errors.Is(err, index.ErrNotReady) && !errors.Is(err, index.ErrLocked) {
		return nil, err
	}
	catalogue, err := t.state.Acquire()
	if err != nil {
		return nil, err
	}
	defer catalogue.Release()
	outcome := refreshOutcome{Updated: updated, DatasetVersion: catalogue.Info().DatasetVersion, Errors: catalogue.Info().Records}
	if arguments.Full {
		outcome.Prefetched = new(0)
	}
	return jsonBlock(outcome)
}
