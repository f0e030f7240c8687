package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/linkvet/linkvet/internal/cluster"
	"github.com/linkvet/linkvet/internal/render"
)

const workerUsage = `Usage:
  linkvet worker --nats URL [flags]`

func workerCommand() *command {
	w := &cluster.Worker{Jobs: 64}
	var browser string
	flags := new(flags)
	f := flags.group("Flags")
	natsFlags(f, &w.Server, "take jobs from the NATS server at `URL`")
	f.Var(one(&w.Jobs, between(1, 10_000)), "max-concurrency", "do `N` jobs at once at most (default 64)")
	f.StringVar(&browser, "browser", "", browserUsage)
	f.BoolVar(&w.AllowPrivate, "allow-private", false, "let runs lift the guard on private addresses, and reach link-local ones")
	f.BoolP("help", "h", false, "show this help")
	return newCommand(&cobra.Command{
		Use: "worker", Short: "Take network jobs for the runs that use --nats, until interrupted",
		Long: workerUsage, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(c *cobra.Command, _ []string) error {
			if err := flags.readEnvironment(); err != nil {
				return err
			}
			return work(c.Context(), w, browser, flags.Args())
		},
	}, flags)
}

func work(ctx context.Context, w *cluster.Worker, browser string, args []string) (err error) {
	if w.Server.URL == "" || len(args) > 0 {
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
