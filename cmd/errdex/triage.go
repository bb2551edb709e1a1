package main

import (
	"context"
	"os"

	"errdex/cmd/errdex/internal/terminal"
	"errdex/web/api"
)

type triageCommand struct {
	File string `arg:"" help:"The log, or - for standard input."`
	jsonFlag
	stateFlag
	linkFlag
	rankingFlags
	filterFlags
}

func (*triageCommand) Help() string {
	return `It exits with 0 if it knew any error, 1 if not, and 2 on trouble.

Examples:

	errdex triage app.log
	journalctl -u app | errdex triage --json -`
}

func (c *triageCommand) Run(ctx context.Context, console *terminal.Console) (err error) {
	log := os.Stdin
	if c.File != "-" {
		if log, err = os.Open(c.File); err != nil {
			return err
		}
		defer log.Close()
	}
	catalogue, err := c.catalogue(ctx, c.rankingFlags, console)
	if err != nil {
		return err
	}
	defer catalogue.Release()
	reply, err := api.Triage(ctx, catalogue, log, c.filters(), c.root())
	if err != nil {
		return err
	}
	if c.JSON {
		err = terminal.PrintJSON(os.Stdout, reply)
	} else {
		err = terminal.NewPrinter(os.Stdout).Triage(reply)
	}
	if err == nil && len(reply.Known) == 0 {
		return noError("no known error found")
	}
	return err
}
