package main

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"
)

// A command is a cobra command whose flags come in groups.
type command struct {
	*cobra.Command
	flags *flags
	// common names the flags that -h shows. If there are none, it shows all.
	common []string
}

func newCommand(c *cobra.Command, f *flags) *command {
	f.bind(c.Flags())
	c.SilenceErrors, c.SilenceUsage = true, true
	c.CompletionOptions.DisableDefaultCmd = true
	c.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return f.reword(err) })
	return &command{Command: c, flags: f}
}

func subcommands() []*command { return []*command{explainCommand(), workerCommand()} }

func run(ctx context.Context, args []string) error {
	cobra.MousetrapHelpText = "" // else cobra refuses to run when Windows Explorer starts it
	root := checkCommand()
	chosen, words := root, args
	isCompleting := len(args) > 1 && slices.Contains([]string{cobra.ShellCompRequestCmd, cobra.ShellCompNoDescRequestCmd}, args[0])
	if isCompleting {
		words = args[1 : len(args)-1] // the last is still being typed
	}
	// Only the first word names a command. Cobra would also find one after flags, and adds the command "help"
	// beside any other, so it learns of one only when that is meant. Inputs can then have those names.
	for _, sub := range subcommands() {
		if len(words) > 0 && words[0] == sub.Name() {
			root.AddCommand(sub.Command)
			chosen = sub
		}
	}
	if isCompleting {
		if err := chosen.completeValues(); err != nil {
			return err
		}
	}
	var helpErr error
	root.SetHelpFunc(func(*cobra.Command, []string) { _, helpErr = os.Stdout.WriteString(chosen.help(args)) })
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	return cmp.Or(err, helpErr)
}
