package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/linkvet/linkvet/output"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

const explainUsage = `Take one URI apart and judge its form, with no I/O.

Usage:
  linkvet explain [--base URL] [--format text|json] URI

Examples:
  linkvet explain 'ftp://ann@example.com/pub/tool.zip;type=i'
  linkvet explain --base https://example.com/docs/ '../img/a b.png'
`

func explain(args []string) error {
	var base string
	var help bool
	format := output.Text
	flags := newFlags()
	f := flags.group("Flags")
	f.StringVar(&base, "base", "", "resolve the URI against this `URL`")
	f.VarP(choice(&format, output.Text, output.JSON), "format", "f", "the `FORMAT` of the answer: text or json")
	f.BoolVarP(&help, "help", "h", false, "show this help")
	if err := flags.parse(args); err != nil {
		return err
	}
	if help {
		return flags.writeHelp(os.Stdout, explainUsage)
	}
	if flags.NArg() != 1 {
		return errors.New("explain takes one URI (see linkvet explain --help)")
	}
	baseURL, flaw := uriresolve.Parse(base)
	if base != "" && baseURL == "" {
		return fmt.Errorf("--base: %s", flaw.Message)
	}
	e := report.Explain(baseURL, flags.Arg(0))
	if err := output.WriteExplanation(os.Stdout, e, format); err != nil {
		return err
	}
	if e.Status == report.Malformed {
		return errFindings
	}
	return nil
}
