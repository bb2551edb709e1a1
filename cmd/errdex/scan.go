package main

import (
	"context"
	"fmt"
	"os"

	"errdex/cmd/errdex/internal/terminal"
	"errdex/data/scan"
)

// The flags' variables are scan's own, since ERRDEX_REPO holds the patterns that limit a build.
type scanCommand struct {
	Dir     string   `arg:"" help:"A checkout, a folder inside one, or any folder of source."`
	Output  string   `short:"o" env:"ERRDEX_SCAN_OUTPUT" placeholder:"FILE" help:"Replace this file (default: write to standard output)."`
	Repo    string   `env:"ERRDEX_SCAN_REPO" placeholder:"OWNER/NAME" help:"The repository's name or address (default: the git remote's)."`
	Ref     string   `env:"ERRDEX_SCAN_REF" placeholder:"REF" help:"The commit or tag to link to (default: the checkout's commit)."`
	Prefix  string   `env:"ERRDEX_SCAN_PREFIX" placeholder:"PATH" help:"The folder's path in its repository, when it is not in a checkout."`
	Exclude []string `env:"ERRDEX_SCAN_EXCLUDE" sep:"none" placeholder:"PATTERN" help:"Leave out what this .gitignore pattern matches; '!PATTERN' takes it back in."`
}

func (*scanCommand) Help() string {
	return `It reads Go, Rust, Python, JavaScript and TypeScript.

Example:

	errdex scan . -o records.jsonl
	errdex serve records.jsonl`
}

func (c *scanCommand) Run(ctx context.Context, console *terminal.Console) (err error) {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	options := scan.Options{
		Dir: c.Dir, Repo: c.Repo, Ref: c.Ref, Prefix: c.Prefix, Exclude: c.Exclude,
		Warn: func(warning string) { console.Say("errdex: " + warning) },
	}
	var summary scan.Summary
	if c.Output == "" || c.Output == "-" {
		summary, err = scan.Write(ctx, os.Stdout, options)
	} else {
		summary, err = scan.WriteFile(ctx, c.Output, options)
	}
	if err != nil {
		return err
	}
	report := fmt.Sprintf("Found %s in %s of %s", terminal.Count(summary.Records, "error"), terminal.Count(summary.Files, "file"), summary.Repo)
	if summary.Skipped > 0 {
		report += fmt.Sprintf("; skipped %d that could not be read", summary.Skipped)
	}
	console.Say(report + ".")
	return nil
}
