package web

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errdex/index"
)

// ServeMCP serves the tools on standard input and output until the client leaves. Links start with root.
func ServeMCP(ctx context.Context, state *index.State, root, version string, log *slog.Logger) error {
	mcpServer := newMCPServer(&tools{state, newMetrics(state), log}, version)
	return mcpServer.Run(withCaller(ctx, root), &patientStdio{answered: make(chan struct{}, 1)})
}

// patientStdio answers the calls that it has read before it passes on the end of its input.
// The SDK would drop them, and a script that pipes its calls in would get no results.
type patientStdio struct {
	mcp.Connection
	unanswered atomic.Int64
	answered   chan struct{}
}

func (p *patientStdio) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	p.Connection, err = (&mcp.StdioTransport{}).Connect(ctx)
	return p, err
}

func (p *patientStdio) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := p.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		p.unanswered.Add(1)
	}
	for errors.Is(err, io.EOF) && p.unanswered.Load() > 0 {
		select {
		case <-p.answered:
		case <-time.After(searchTimeout):
			return nil, err
		}
	}
	return message, err
}

func (p *patientStdio) Write(ctx context.Context, message jsonrpc.Message) error {
	err := p.Connection.Write(ctx, message)
	if _, ok := message.(*jsonrpc.Response); ok {
		p.unanswered.Add(-1)
		select {
		case p.answered <- struct{}{}:
		default:
		}
	}
	return err
}
