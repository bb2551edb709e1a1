package web

import (
	"context"
	"net/http"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// queueLength is four times the 64 connections that must never be turned away.
	queueLength  = 256
	queueTimeout = 10 * time.Second
	// turnsPerCore is over one so that a slow request, or one that waits for the disk, does not hold up the quick.
	turnsPerCore = 4
)

var errBusy = failure{http.StatusServiceUnavailable, "the server is busy; try again in a moment"}

// queue bounds the requests that are being answered, and those that wait for their turn.
type queue struct {
	turns   chan struct{}
	waiting atomic.Int32
}

func newQueue() *queue {
	return &queue{turns: make(chan struct{}, turnsPerCore*runtime.GOMAXPROCS(0))}
}

// enter waits for a turn, which leave gives back.
func (q *queue) enter(ctx context.Context) error {
	select {
	case q.turns <- struct{}{}:
		return nil
	default:
	}
	defer q.waiting.Add(-1)
	if q.waiting.Add(1) > queueLength {
		return errBusy
	}
	select {
	case q.turns <- struct{}{}:
		return nil
	case <-time.After(queueTimeout):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *queue) leave() { <-q.turns }
