package schedule

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/linkvet/linkvet/fetch"
)

// A Client makes requests for callers that wait for each, with the pace and the
// retries of a [Scheduler]. It is safe for concurrent use.
type Client struct {
	fetcher fetch.Fetcher
	calls   chan *call
	stop    context.CancelFunc
	stopped <-chan struct{}
	running errgroup.Group
}

// A Reply is an answer with all its content.
type Reply struct {
	fetch.Answer
	Header http.Header
	Body   []byte
}

type call struct {
	request fetch.Request
	limits  Limits
	reply   chan Reply
}

type attempt struct {
	Ticket[*call]
	Reply
	took time.Duration
}

// NewClient returns a client that must be closed.
func NewClient(fetcher fetch.Fetcher, config Config) *Client {
	ctx, stop := context.WithCancel(context.Background())
	c := &Client{fetcher: fetcher, calls: make(chan *call), stop: stop, stopped: ctx.Done()}
	c.running.Go(func() error { return c.loop(ctx, config) })
	return c
}

// Close ends the requests that are under way.
func (c *Client) Close() {
	c.stop()
	_ = c.running.Wait() // failures travel in replies
}

// Do returns the final answer to a request. The limits count for the first request to its origin.
func (c *Client) Do(ctx context.Context, request fetch.Request, limits Limits) (Reply, error) {
	asked := &call{request, limits, make(chan Reply, 1)}
	for calls := c.calls; ; {
		select {
		case calls <- asked:
			calls = nil
		case reply := <-asked.reply:
			return reply, nil
		case <-ctx.Done():
			return Reply{}, context.Cause(ctx)
		case <-c.stopped:
			return Reply{}, context.Canceled
		}
	}
}

func (c *Client) loop(ctx context.Context, config Config) error {
	s := New(config, func(asked *call, f Failure) { asked.reply <- Reply{Answer: f.Answer} })
	hosts, attempts := map[string]*Host[*call]{}, make(chan attempt, config.Concurrency)
	for {
		for ticket, ok := s.Next(); ok; ticket, ok = s.Next() {
			c.running.Go(func() error {
				attempts <- c.try(ctx, ticket)
				return nil
			})
		}
		select {
		case asked := <-c.calls:
			// A host that was given up gets a new chance, since a client may outlast an outage.
			u := asked.request.URL
			if h := hosts[u.Origin()]; h == nil || h.IsGivenUp() {
				hosts[u.Origin()] = s.NewHost(u.HostPort(), asked.limits)
			}
			s.Add(hosts[u.Origin()], asked)
		case a := <-attempts:
			o := Outcome{Answer: a.Answer, Took: a.took}
			if a.Item.request.Form == nil {
				o.Witness = WeakWitness
			}
			if s.Finish(a.Ticket, o) {
				a.Item.reply <- a.Reply
			}
		case <-s.Alarm():
			s.Ring()
		case <-ctx.Done():
			return nil
		}
	}
}

func (c *Client) try(ctx context.Context, ticket Ticket[*call]) attempt {
	began := time.Now()
	response := c.fetcher.Fetch(ctx, ticket.Item.request)
	defer response.Close()
	a := attempt{ticket, Reply{Answer: response.Answer, Header: response.Header}, time.Since(began)}
	body, failure := response.Read()
	if a.Body = bytes.Clone(body); a.Status < http.StatusMultipleChoices {
		a.Failure = cmp.Or(a.Failure, failure)
	}
	return a
}
