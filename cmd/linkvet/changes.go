package main

import (
	"context"
	"fmt"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/internal/since"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/report"
)

// checkChange runs the check, under --since only for what has changed, and adds what git knows of renames.
func (s *settings) checkChange(ctx context.Context, options crawl.Options) (*report.Report, error) {
	var now *site.Site
	options.OnSite = func(opened *site.Site) { now = opened }
	run := func(o crawl.Options) (*report.Report, error) { return s.crawl(ctx, o) }
	if s.since == "" {
		r, err := run(options)
		if err == nil {
			s.adviseSinceHead(ctx, r, options, now)
		}
		return r, err
	}
	base, err := since.Open(ctx, options.Inputs, s.since)
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	defer base.Close()
	s.visit.mayGoOnline = !options.Offline
	r, err := base.Run(ctx, options, run)
	if err == nil {
		base.Advise(r, now)
		since.AdviseFromHistory(ctx, r, now)
	}
	return r, err
}

// adviseSinceHead reads the last commit only for a run that mends, since that costs a second check.
func (s *settings) adviseSinceHead(ctx context.Context, r *report.Report, options crawl.Options, now *site.Site) {
	if s.audit.fix || s.audit.diff {
		if base, err := since.Open(ctx, options.Inputs, "HEAD"); err == nil { // outside a repository there is just less to go by
			defer base.Close()
			if (since.IsWorthAsking(r) || base.HasRenames()) && base.Check(ctx, options) == nil {
				base.Advise(r, now)
			}
		}
	}
	since.AdviseFromHistory(ctx, r, now)
}
