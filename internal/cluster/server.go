package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
)

// A Server says how to reach NATS.
type Server struct {
	// URL may have a login or a token, and may be several with commas between.
	URL string
	// These name files: credentials, a certificate authority, and a client's certificate and key.
	Creds, CA, Cert, Key string
}

// These are variables so that tests need not wait as long.
var (
	// ackWait is how soon the job of a worker that has died goes to another.
	ackWait = 5 * time.Second
	// patience is how long a run goes on with no worker to be heard.
	patience = 15 * time.Second
)

// A link is a connection that comes back by itself.
type link struct {
	conn *nats.Conn
	jetstream.JetStream
}

// connect never quotes the URL, since a token in it would look like a user's name.
func (s Server) connect() (link, error) {
	options := []nats.Option{
		nats.Name("linkvet"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.PingInterval(10 * time.Second),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the calls that matter return theirs
	}
	if s.Creds != "" {
		options = append(options, nats.UserCredentials(s.Creds))
	}
	if s.CA != "" {
		options = append(options, nats.RootCAs(s.CA))
	}
	if s.Cert != "" || s.Key != "" {
		options = append(options, nats.ClientCert(s.Cert, s.Key))
	}
	conn, err := nats.Connect(s.URL, options...)
	switch {
	case err == nil:
	case errors.Is(err, nats.ErrNoServers):
		return link{}, errors.New("--nats: no server answers at that address")
	case errors.Is(err, nats.ErrAuthorization):
		return link{}, errors.New("--nats: the server wants a login, and got none or a wrong one")
	case errors.As(err, new(*url.Error)):
		return link{}, errors.New("--nats: it is not a URL such as nats://localhost:4222; in a password, percent-encode / # and ?")
	default:
		return link{}, fmt.Errorf("--nats: cannot connect: %s", strings.TrimPrefix(err.Error(), "nats: "))
	}
	js, err := jetstream.New(conn)
	if err == nil {
		_, err = js.AccountInfo(context.Background())
	}
	if err != nil {
		conn.Close()
		return link{}, errors.New("--nats: the server has no JetStream for this account (nats-server -js turns it on)")
	}
	return link{conn, js}, nil
}

// publish tries until the stream has the message. Its ID makes a second try harmless.
func (l link) publish(ctx context.Context, m *nats.Msg, id string) error {
	for {
		try, cancel := context.WithTimeout(ctx, ackWait)
		_, err := l.PublishMsg(try, m, jetstream.WithMsgID(id))
		cancel()
		if err == nil || errors.Is(err, nats.ErrMaxPayload) || !pause(ctx, 200*time.Millisecond) {
			return err
		}
	}
}

// pause waits, and reports whether to go on.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// undone is the answer to a job that no worker could do, which says nothing of its link.
func undone(why string) fetch.Answer {
	return fetch.Answer{Failure: &fetch.Failure{Verdict: report.Unverified.Because(report.Limit, why)}}
}
