package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/internal/since"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/report"
)

// checkChange runs the check, under --since only for what has changed, and adds what git knows of renames.
func (s *settings) checkChange(ctx context.Context, options crawl.Options) (*report.Report, error) {
	notes, err := s.mendContents(ctx, options)
	if err != nil {
		return nil, err
	}
	r, err := s.checkAndAdvise(ctx, options)
	if r != nil {
		r.Notes = append(r.Notes, notes...)
	}
	return r, err
}

// mendContents comes before the check, because a moved chapter is no part of its book until the contents list it.
func (s *settings) mendContents(ctx context.Context, options crawl.Options) (notes []string, err error) {
	if !s.audit.fix || s.audit.diff {
		return nil, nil
	}
	if base, unopened := since.Open(ctx, options.Inputs, cmp.Or(s.since, "HEAD")); unopened == nil { // the check tells why not
		defer base.Close()
		if r := base.CheckContents(ctx, options); r != nil {
			if err = s.audit.mend(r); len(r.Notes) > 0 {
				notes = []string{r.Notes[0] + " of a book's contents"}
			}
		}
	}
	return notes, err
}

func (s *settings) checkAndAdvise(ctx context.Context, options crawl.Options) (*report.Report, error) {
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
