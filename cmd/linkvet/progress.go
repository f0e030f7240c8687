package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/report"
)

// progress owns standard error during a run: one live line, and hints above it.
type progress struct {
	quiet bool
	began time.Time
	shown bool
}

func newProgress(quiet bool) *progress { return &progress{quiet: quiet, began: time.Now()} }

// callback returns nil unless someone is watching.
func (p *progress) callback() func(crawl.Progress) {
	if p.quiet || !isTerminal(os.Stderr) {
		return nil
	}
	return p.show
}

func (p *progress) show(now crawl.Progress) {
	line := fmt.Sprintf("%s, %s, %s broken; %s of %s checked; %v",
		report.Count(now.Pages, "page"), report.Count(now.Links, "link"), report.Number(now.Broken),
		report.Number(now.Done), report.Count(now.Done+now.Waiting, "target"), time.Since(p.began).Truncate(time.Second))
	if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		line = line[:min(len(line), width-1)] // a line that wraps cannot be redrawn
	}
	fmt.Fprint(os.Stderr, "\r", line, "\x1b[K")
	p.shown = true
}

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		p.shown = false
	}
}

func (p *progress) hint(message string) {
	if !p.quiet {
		p.clear()
		say(message)
	}
}
