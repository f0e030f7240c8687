package crawl

import (
	"context"
	"time"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A task is a job on its way to a worker and back.
type task struct {
	// Set by the coordinator. The worker does not look into target.
	target  *target
	fetcher fetch.Fetcher
	job     Job
	wave    int  // of the host, when the job started
	loose   bool // the page was named as a file, so ".." follows the disk
	suspect bool // the page may be part of a trap

	// Set by the worker.
	Result
	took        time.Duration
	links       []link
	base        uriresolve.URL // if the page names its own
	refresh     link           // where the page sends its reader at once
	disguise    report.Verdict
	fingerprint uint64
}

func (c *crawler) work(ctx context.Context) error {
	for t := range c.tasks {
		began := time.Now()
		t.Result = Visit(ctx, t.fetcher, t.job)
		t.took = time.Since(began)
		if t.Document != nil {
			c.digest(t)
		}
		c.outcomes <- t
	}
	return nil
}

// digest does all that can be done with a document without the coordinator's state.
func (c *crawler) digest(t *task) {
	if t.Status != 0 {
		t.disguise = unmask(t.job.URL, t.Document)
	}
	c.resolveLinks(t)
	if t.suspect {
		t.fingerprint = fingerprint(t.Document.Source)
	}
}
