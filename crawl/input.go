package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// addInputs seeds the run.
func (c *crawler) addInputs(in site.Inputs) error {
	if c.RedirectMap != "" {
		if err := c.site.AddRedirectMap(&in, c.RedirectMap); err != nil {
			return &OptionError{"RedirectMap", err.Error()}
		}
	}
	contents, err := c.site.Gather(in, c.InputFormat)
	switch {
	case errors.Is(err, site.ErrRootIsNoFolder):
		return &OptionError{"RootDir", c.RootDir + " is not a folder"}
	case err != nil:
		return &OptionError{"RootDir", err.Error()}
	}
	c.scope.folders, c.ledger.unread.byReason = contents.Folders, contents.LeftOut
	c.ledger.projects, c.ledger.notes = contents.Projects, contents.Faults
	for _, d := range contents.Documents {
		c.seed(d)
	}
	c.limitSeeds()
	if u := c.site.URL; u != "" && len(in.URLs) == 0 && c.site.MountOf(u) == nil { // lists are checked against the live site
		h := c.hostOf(u)
		h.IsOwn = true
		h.queue.SetLimits(c.limitsOf(h))
	}
	for _, u := range in.URLs {
		if c.Offline && u.Scheme() != "file" {
			return &OptionError{"Offline", u.Redacted() + " cannot be checked without the network"}
		}
		c.addStart(u)
	}
	return nil
}

// seed makes a file one of the pages to read.
func (c *crawler) seed(d site.Document) {
	if d.Failure != nil {
		c.ledger.unreadable(d.URL, extract.FormatOfName(d.URL.Path()), d.Failure.Verdict)
		return
	}
	t := c.target(d.URL)
	if t.seeded {
		return
	}
	t.seeded, t.isLoose, t.demand = true, d.IsLoose, demand{want: visit.Links, as: d.Format}
	if c.seeds = append(c.seeds, t); d.IsStdin {
		stdin := *t.host
		stdin.fetcher = fetch.Stream{Reader: c.Stdin}
		t.host = &stdin
	}
}

// limitSeeds applies MaxPages to the files. Those left out can still be linked to.
func (c *crawler) limitSeeds() {
	if c.MaxPages == 0 || len(c.seeds) <= c.MaxPages {
		return
	}
	left := c.seeds[c.MaxPages:]
	for _, t := range left {
		t.seeded, t.demand = false, noDemand
		c.ledger.unread.leave(report.Limit)
	}
	c.seeds = c.seeds[:c.MaxPages]
	c.ledger.cut(fmt.Sprintf("--max-pages left out %s, from %s on", report.Count(len(left), "file"), c.site.PageName(left[0].URL)))
}

// verifyInputs returns an error if an input turned out not to be there to check.
func (c *crawler) verifyInputs() error {
	for _, t := range c.scope.starts {
		d := c.judge.Follow(fetch.LinkLocal, t, "")
		end, v := d.End.Known(), d.Verdict
		switch {
		case end.Answer == nil && v.Status == report.OK:
			continue // the run ended first
		case v.Status == report.OK && t.URL.IsHTTP() && !end.Answer.Parsed:
			v = v.Worse(end.Answer.Unread).Worse(report.Skipped.Because(report.Unreadable, "it is not a page"))
		}
		if v.Status != report.OK && v.Status != report.Warning {
			return &StartError{c.site.Show(end.URL), v}
		}
	}
	if len(c.ledger.pages) == 0 && c.ledger.summary.OK == 0 {
		return fmt.Errorf("%w in %s", ErrNoPages, uriresolve.Redact(cmp.Or(strings.Join(c.Inputs, ", "), c.RedirectMap)))
	}
	return nil
}
