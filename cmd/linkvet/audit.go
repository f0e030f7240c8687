package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/archive"
	"github.com/linkvet/linkvet/internal/repair"
	"github.com/linkvet/linkvet/internal/trace"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// auditSettings are the flags for the work that follows a check.
type auditSettings struct {
	sourceDirs         []string
	fix, diff, archive bool
	archiveAPI         uriresolve.URL

	// mayFixSources is false if a config that was not named chose them.
	mayFixSources bool

	sources *trace.Sources
}

// open finds what is wrong with the flags before the run, and asks the run for what they need.
func (a *auditSettings) open(ctx context.Context, o *crawl.Options) (err error) {
	if a.archive && o.Offline {
		return errors.New("--archive needs the network, which --offline rules out")
	}
	o.KeepPages = o.KeepPages || a.fix || a.diff
	for _, dir := range a.sourceDirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("--sources: %s is not a folder", dir)
		}
	}
	if len(a.sourceDirs) > 0 {
		if a.sources, err = trace.Read(ctx, a.sourceDirs, o); err != nil {
			return fmt.Errorf("--sources: %w", err)
		}
	}
	return nil
}

// advise adds to the findings what can be found out about them.
func (a *auditSettings) advise(ctx context.Context, r *report.Report, o *crawl.Options) {
	if a.sources != nil {
		a.sources.Trace(ctx, r)
	}
	if a.archive {
		fetcher := fetch.NewNetwork(o.Network)
		defer fetcher.Close()
		archive.Offer(ctx, r, fetcher, a.archiveAPI)
	}
}

// mend does what --fix or --diff asks. A file that cannot be written is an error, once all others are.
func (a *auditSettings) mend(r *report.Report) (err error) {
	if !a.fix && !a.diff {
		return nil
	}
	leave := func(page string, why error) { say(fmt.Sprintf("%s was not fixed: %v", page, plain(why))) }
	roots := r.Inputs
	if a.mayFixSources {
		roots = slices.Concat(roots, a.sourceDirs)
	}
	changes := repair.Plan(r, roots, leave)
	if !a.diff {
		repair.Apply(r, changes, func(page string, why error) {
			leave(page, why)
			err = errors.New("--fix could not write every file")
		})
		return err
	}
	for _, c := range changes {
		if _, err := os.Stdout.WriteString(c.Diff()); err != nil {
			return fmt.Errorf("cannot write the diff: %w", plain(err))
		}
	}
	return nil
}
