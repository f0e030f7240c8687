package main

import (
	_ "embed"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// generated is something that is made from the flags, so that it is always in step with them.
type generated string

const (
	manPage      generated = "man"
	completeBash generated = "complete-bash"
	completeZsh  generated = "complete-zsh"
	completeFish generated = "complete-fish"
)

// A test has cobra write the manual page, since the Markdown library that cobra
// needs for it would compile its patterns at the start of every run.
//
//go:embed linkvet.1
var manual string

// versionMark stands for the version in the manual page.
const versionMark = "@VERSION@"

func (g generated) write(w io.Writer, root *cobra.Command) error {
	switch g {
	case completeBash:
		return root.GenBashCompletionV2(w, true)
	case completeZsh:
		return root.GenZshCompletion(w)
	case completeFish:
		return root.GenFishCompletion(w, true)
	}
	_, err := io.WriteString(w, strings.Replace(manual, versionMark, version(), 1))
	return err
}

// completeValues tells cobra what follows each flag: one of some words, a path, or nothing that it can offer.
func (c *command) completeValues() (err error) {
	c.flags.VisitAll(func(flag *pflag.Flag) {
		placeholder, usage := pflag.UnquoteUsage(flag)
		flag.Usage = usage // shells show it as it is
		switch placeholder {
		case "", "FILE":
		case "DIR":
			err = errors.Join(err, c.MarkFlagDirname(flag.Name))
		default:
			m, _ := flag.Value.(menu)
			err = errors.Join(err, c.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(m.words, cobra.ShellCompDirectiveNoFileComp)))
		}
	})
	return err
}
