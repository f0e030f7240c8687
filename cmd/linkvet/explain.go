package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/linkvet/linkvet/output"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

const explainExamples = `  linkvet explain 'ftp://ann@example.com/pub/tool.zip;type=i'
  linkvet explain --base https://example.com/docs/ '../img/a b.png'`

const explainUsage = `Usage:
  linkvet explain [--base URL] [--format text|json] URI`

func explainCommand() *command {
	var base string
	format := output.Text
	flags := new(flags)
	f := flags.group("Flags")
	f.StringVar(&base, "base", "", "resolve the URI against this `URL`")
	f.VarP(choice(&format, output.Text, output.JSON), "format", "f", "the `FORMAT` of the answer: text or json")
	f.BoolP("help", "h", false, "show this help")
	return newCommand(&cobra.Command{
		Use: "explain", Short: "Take one URI apart and judge its form, with no I/O",
		Example: explainExamples, Long: explainUsage, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error { return explain(args, base, format) },
	}, flags)
}

func explain(args []string, base string, format output.Format) error {
	if len(args) != 1 {
		return errors.New("explain takes one URI (see linkvet explain --help)")
	}
	baseURL, flaw := uriresolve.Parse(base)
	if base != "" && baseURL == "" {
		return fmt.Errorf("--base: %s", flaw.Message)
	}
	e := report.Explain(baseURL, args[0])
	if err := output.WriteExplanation(os.Stdout, e, format); err != nil {
		return err
	}
	if e.Status == report.Malformed {
		return errFindings
	}
	return nil
}
