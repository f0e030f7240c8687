package crawl

import (
	"context"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/uriresolve"
)

// A task is a job on its way to a worker and back.
type task struct {
	// Set by the coordinator. The worker does not look into target.
	target  *target
	fetcher fetch.Fetcher
	job     Job
	ticket  schedule.Ticket[*target]
	logins  int  // of the session, when the job started
	loose   bool // the page was named as a file, so ".." follows the disk

	// Set by the worker.
	Result
	links   []link
	base    uriresolve.URL // if the page names its own
	refresh link           // where the page sends its reader at once
}

// work does all that can be done for a task without the coordinator's state.
func (c *crawler) work(ctx context.Context) error {
	for t := range c.tasks {
		if t.Result = c.Visitor(ctx, t.fetcher, t.job); t.Document != nil {
			c.resolveLinks(t)
		}
		c.outcomes <- t
	}
	return nil
}
