package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/linkvet/linkvet/report"
)

type colorMode string

const (
	colorAuto   colorMode = "auto"
	colorAlways colorMode = "always"
	colorNever  colorMode = "never"
)

// An output is one report to write.
type output struct {
	file   string // empty for standard output
	format report.Format
	style  report.Style
}

// planOutputs finds what it can wrong with the outputs before the run, which may be long.
// Standard output comes last, and has --format unless a file has taken that.
func (s *settings) planOutputs() ([]output, error) {
	style := report.Style{Verbose: s.verbose, Strict: s.strict}
	stdout := output{format: cmp.Or(s.format, report.Text), style: style}
	stdout.style.Quiet = s.quiet
	stdout.style.Color = s.color == colorAlways || s.color == colorAuto && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
	var outputs []output
	for _, file := range s.outputs {
		format, known := report.FormatOfFile(file)
		if format = cmp.Or(format, s.format); !known && format == "" {
			return nil, fmt.Errorf("--output: the extension of %s tells no format, so give --format", file)
		}
		if _, err := os.Stat(filepath.Dir(file)); err != nil {
			return nil, fmt.Errorf("--output: %s: %w", file, plain(err))
		}
		if format == s.format {
			stdout.format = report.Text
		}
		outputs = append(outputs, output{file, format, style})
	}
	return append(outputs, stdout), nil
}

// writeOutputs writes all that it can, even if one fails.
func writeOutputs(r *report.Report, outputs []output) (first error) {
	for _, o := range outputs {
		if err := o.write(r); err != nil && first == nil {
			first = fmt.Errorf("cannot write the report to %s: %w", cmp.Or(o.file, "standard output"), plain(err))
		}
	}
	return first
}

func (o output) write(r *report.Report) error {
	if o.file == "" {
		return r.Write(os.Stdout, o.format, o.style)
	}
	f, err := os.Create(o.file)
	if err != nil {
		return err
	}
	return errors.Join(r.Write(f, o.format, o.style), f.Close())
}

func isTerminal(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}
