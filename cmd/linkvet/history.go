package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/internal/history"
	"github.com/linkvet/linkvet/report"
)

// historySettings are the flags for the baseline and the state, and those two once they are open.
type historySettings struct {
	baselineFile, stateFile string
	updateBaseline, onlyNew bool
	failAfter               int
	maxCacheAge             time.Duration

	baseline *history.Baseline
	state    *history.State
}

// open reads the stored files before the run, and asks the run for what they need.
func (h *historySettings) open(ctx context.Context, o *crawl.Options) (err error) {
	switch {
	case h.updateBaseline && h.baselineFile == "":
		return errors.New("--update-baseline needs --baseline FILE")
	case h.onlyNew && h.stateFile == "":
		return errors.New("--only-new needs --state FILE, to know what is old")
	case h.maxCacheAge > 0 && h.stateFile == "":
		return errors.New("--max-cache-age needs --state FILE, to keep the answers in")
	case h.baselineFile+h.stateFile == "" || o.Dump:
		return nil
	}
	o.KeepPages, o.KeepSkipped = true, true
	if h.baselineFile != "" {
		if h.baseline, err = history.OpenBaseline(ctx, h.baselineFile, h.updateBaseline); err != nil {
			return fmt.Errorf("--baseline: %s: %w", h.baselineFile, plain(err))
		}
	}
	if h.stateFile != "" {
		if h.state, err = history.OpenState(ctx, h.stateFile); err != nil {
			return fmt.Errorf("--state: %s: %w", h.stateFile, plain(err))
		}
	}
	if h.maxCacheAge > 0 {
		o.Cache = h.state.Cache(h.maxCacheAge)
	}
	return nil
}

func (h *historySettings) apply(r *report.Report, strict, verbose bool) {
	if h.baseline != nil {
		h.baseline.Apply(r, strict)
	}
	if h.state != nil {
		h.state.Apply(r, history.Rules{FailAfter: h.failAfter, OnlyNew: h.onlyNew, Strict: strict})
	}
	if !verbose {
		r.Unlist()
	}
}

func (h *historySettings) save() error {
	if h.baseline != nil {
		if err := h.baseline.Save(); err != nil {
			return fmt.Errorf("cannot write the baseline to %s: %w", h.baselineFile, plain(err))
		}
	}
	if h.state != nil {
		if err := h.state.Save(); err != nil {
			return fmt.Errorf("cannot write the state to %s: %w", h.stateFile, plain(err))
		}
	}
	return nil
}

func (h *historySettings) close() {
	if h.baseline != nil {
		h.baseline.Close()
	}
	if h.state != nil {
		h.state.Close()
	}
}
