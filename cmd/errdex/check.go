package main

import (
	"context"
	"fmt"

	"errdex/cmd/errdex/internal/terminal"
	"errdex/index"
)

type checkCommand struct {
	Sources []string `arg:"" name:"source" help:"A file, a folder, - or a dataset's URL."`
	sourceFlags
	// Accepted so that one command line serves for check and index.
	State string `hidden:""`
}

func (*checkCommand) Help() string {
	return `It exits with 1 if there is any problem.

Example:

	errdex check records.jsonl --notes notes.yaml`
}

func (c *checkCommand) Run(ctx context.Context, console *terminal.Console) error {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	problems := 0
	report := func(problem string) {
		problems++
		console.EndProgress()
		fmt.Println(terminal.Clean(problem))
	}
	records, err := index.Check(ctx, c.buildOptions(c.Sources, console), report)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		report(err.Error())
	case records == 0 && problems == 0:
		report("the sources hold no records")
	}
	if problems > 0 {
		return noError(terminal.Count(problems, "problem") + "; " + terminal.Count(records, "good record"))
	}
	console.EndProgress()
	fmt.Printf("No problems in %s.\n", terminal.Count(records, "record"))
	return nil
}
