package terminal

import (
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"errdex/index"
)

// Console is standard error: messages and logs, and on a terminal a progress bar that makes way for them.
// It is safe for concurrent use.
type Console struct {
	out        io.Writer
	isTerminal bool

	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	shown index.Progress
}

// NewConsole writes to out.
func NewConsole(out *os.File) *Console { return &Console{out: out, isTerminal: Is(out)} }

// Say writes a message on a line of its own.
func (c *Console) Say(message string) { _, _ = c.Write([]byte(message + "\n")) }

// Write takes whole lines.
func (c *Console) Write(lines []byte) (int, error) {
	text := Clean(string(lines))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.removeBar()
	if _, err := io.WriteString(c.out, text); err != nil {
		return 0, err
	}
	return len(lines), nil
}

// Logger writes structured lines.
func (c *Console) Logger(asJSON bool, level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if asJSON {
		return slog.New(slog.NewJSONHandler(c, options))
	}
	return slog.New(slog.NewTextHandler(c, options))
}

// Progress shows how far a build has come.
func (c *Console) Progress(progress index.Progress) {
	if !c.isTerminal {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if progress.Stage != c.shown.Stage || progress.Total != c.shown.Total {
		c.removeBar()
	}
	if c.shown = progress; c.bar == nil {
		c.bar = newBar(c.out, progress)
	}
	_ = c.bar.Set64(progress.Done) // A bar that cannot be drawn is no reason to stop a build.
}

func newBar(out io.Writer, progress index.Progress) *progressbar.ProgressBar {
	total := progress.Total
	if total <= 0 {
		total = -1 // A spinner.
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(Clean(progress.Stage)),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		// Otherwise a spinner draws itself from a goroutine, across our lines.
		progressbar.OptionSetSpinnerChangeInterval(0),
	)
}

// EndProgress clears the bar, before something is printed on standard output.
func (c *Console) EndProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.removeBar()
}

func (c *Console) removeBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}
