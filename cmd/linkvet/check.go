package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/linkvet/linkvet/crawl"
)

func check(ctx context.Context, args []string) error {
	s, flags := newSettings()
	if err := flags.parse(args); err != nil {
		return err
	}
	switch {
	case s.help:
		return flags.writeHelp(os.Stdout, checkUsage)
	case s.version:
		_, err := fmt.Println("linkvet", version())
		return err
	}
	options, err := s.crawlOptions(flags.Args())
	if err != nil {
		return err
	}
	outputs, err := s.planOutputs()
	if err != nil {
		return err
	}
	progress := newProgress(s.quiet)
	options.Progress, options.Hint = progress.callback(), progress.hint

	r, err := crawl.Run(ctx, options)
	progress.clear()
	if r == nil || err != nil && r.Complete && len(r.Findings) == 0 {
		return err
	}
	if err := writeOutputs(r, outputs); err != nil {
		return err
	}
	switch {
	case err != nil:
		return err
	case r.NoNetwork && !r.Fails(false):
		return errors.New("this machine has no network, so links to other sites were not checked (--offline skips them)")
	case r.Fails(s.strict):
		return errFindings
	}
	return nil
}
