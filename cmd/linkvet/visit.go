package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/internal/cluster"
	"github.com/linkvet/linkvet/internal/render"
	"github.com/linkvet/linkvet/internal/visit"
)

const browserUsage = "the Chromium or Chrome at `FILE` (by default it is found on PATH)"

func natsFlags(f *pflag.FlagSet, server *cluster.Server, usage string) {
	f.StringVar(&server.URL, "nats", "", usage)
	f.StringVar(&server.Creds, "nats-creds", "", "log in to NATS with a credentials `FILE`")
	f.StringVar(&server.CA, "nats-ca", "", "trust the authority in a PEM `FILE` for NATS, and require TLS")
	f.StringVar(&server.Cert, "nats-cert", "", "show NATS the client certificate in a PEM `FILE`")
	f.StringVar(&server.Key, "nats-key", "", "the PEM `FILE` with that certificate's key")
}

// visitSettings are the flags that say where jobs are done, and those places once they are open.
type visitSettings struct {
	browser     string
	resume      resumption
	server      cluster.Server
	mayGoOnline bool   // an offline run is only the first of two
	authorities string // the text of --ca-file

	renderer *render.Renderer
	run      *cluster.Run
}

// open puts a journal, a browser and the workers behind the run's jobs. abort ends a run that has lost its workers.
func (v *visitSettings) open(ctx context.Context, o *crawl.Options, policy visit.Policy, abort func(error)) (visit.Visitor, error) {
	if err := v.resume.open(o); err != nil {
		return nil, err
	}
	visitor, err := v.openPlaces(ctx, o, policy, abort)
	if err != nil || v.resume.journal == nil {
		return visitor, err
	}
	return v.resume.journal.Wrap(visitor), nil
}

func (v *visitSettings) openPlaces(ctx context.Context, o *crawl.Options, policy visit.Policy, abort func(error)) (visitor visit.Visitor, err error) {
	visitor = visit.Visit
	urls := 0
	for _, input := range o.Inputs {
		if strings.Contains(input, "://") {
			urls++
		}
	}
	// A folder is rendered here, and a live site by the workers if there are any.
	if o.Rendered && (v.server.URL == "" || urls < max(len(o.Inputs), 1)) {
		program, err := render.Find(v.browser)
		if err != nil {
			return nil, err
		}
		v.renderer = render.NewRenderer(program, o.Network, policy)
		if visitor, err = v.renderer.Visit, v.renderer.Start(); err != nil {
			return nil, err
		}
	}
	switch {
	case v.server.URL == "", policy.Offline && v.mayGoOnline:
		return visitor, nil
	case o.Offline:
		return nil, errors.New("--nats needs the network, which --offline rules out")
	}
	settings := cluster.SettingsOf(o.Network, v.authorities, o.Rendered && urls > 0, policy)
	if v.run, err = cluster.Join(ctx, v.server, settings, visitor, abort); err != nil {
		return nil, err
	}
	return v.run.Visit, nil
}

func (v *visitSettings) close(hint func(string)) {
	v.resume.close()
	if v.run != nil {
		v.run.Close()
		v.run = nil
	}
	if v.renderer == nil {
		return
	}
	if v.renderer.Close(); v.renderer.Refused() != "" {
		hint("pages were not given all that they asked for, such as " + v.renderer.Refused() + "; links that depend on it were not seen")
	}
	v.renderer = nil
}
