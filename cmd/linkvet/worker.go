package main

import (
	"context"
	"errors"
	"os"

	"github.com/linkvet/linkvet/internal/cluster"
	"github.com/linkvet/linkvet/internal/render"
)

const workerUsage = `Take network jobs for the runs that use --nats, until interrupted.

Usage:
  linkvet worker --nats URL [flags]
`

func worker(ctx context.Context, args []string) error {
	w := cluster.Worker{Jobs: 64}
	var browser string
	var help bool
	flags := newFlags()
	f := flags.group("Flags")
	natsFlags(f, &w.Server, "take jobs from the NATS server at `URL`")
	f.Var(one(&w.Jobs, between(1, 10_000)), "max-concurrency", "do `N` jobs at once at most (default 64)")
	f.StringVar(&browser, "browser", "", browserUsage)
	f.BoolVar(&w.AllowPrivate, "allow-private", false, "let runs lift the guard on private addresses, and reach link-local ones")
	f.BoolVarP(&help, "help", "h", false, "show this help")
	if err := flags.parse(args); err != nil {
		return err
	}
	if help {
		return flags.writeHelp(os.Stdout, workerUsage)
	}
	err := flags.readEnvironment()
	if err != nil {
		return err
	}
	if w.Server.URL == "" || flags.NArg() > 0 {
		return errors.New("worker takes --nats URL and no input (see linkvet worker --help)")
	}
	message := "ready for jobs"
	if w.Browser, err = render.Find(browser); err != nil && browser != "" {
		return err
	} else if err != nil {
		message += ", but not for those of --render, since there is no Chromium on PATH"
	}
	w.Ready = func() { say(message) }
	return w.Work(ctx)
}
