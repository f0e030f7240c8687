package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/internal/atomicfile"
	"github.com/linkvet/linkvet/output"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

type colorMode string

const (
	colorAuto   colorMode = "auto"
	colorAlways colorMode = "always"
	colorNever  colorMode = "never"
)

// A destination is one report to write, and where to.
type destination struct {
	file   string
	to     *os.File // in place of a file
	format output.Format
	style  output.Style
}

// planOutputs finds what it can wrong with the outputs, and asks the run for what their formats need.
// Standard output comes last, and has --format unless a file has taken that.
func (s *settings) planOutputs(o *crawl.Options) ([]destination, error) {
	style := output.Style{Verbose: s.verbose, Strict: s.strict}
	stdout := destination{to: os.Stdout, format: cmp.Or(s.format, output.Text), style: style}
	stdout.style.Quiet = s.quiet
	stdout.style.Color = s.color == colorAlways || s.color == colorAuto && isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""
	var outputs []destination
	for _, file := range s.outputs {
		format, known := output.FormatOfFile(file)
		if format = cmp.Or(format, s.format); !known && format == "" {
			return nil, fmt.Errorf("--output: the extension of %s tells no format, so give --format", file)
		}
		if _, err := os.Stat(filepath.Dir(file)); err != nil {
			return nil, fmt.Errorf("--output: %s: %w", file, plain(err))
		}
		for _, other := range append([]string{s.history.baselineFile, s.history.stateFile}, o.Inputs...) {
			if isSameFile(file, other) {
				return nil, fmt.Errorf("--output: %s is an input, the baseline or the state, and would be overwritten", file)
			}
		}
		if format == s.format {
			stdout.format = output.Text
		}
		outputs = append(outputs, destination{file, standardStream(file), format, style})
	}
	if s.audit.diff {
		stdout.to, stdout.style.Color = os.Stderr, false // the diff must be able to go down a pipe
	}
	outputs = append(outputs, stdout)
	for i, out := range outputs {
		o.KeepPages = o.KeepPages || out.format == output.HTML || out.format == output.CSV
		o.KeepGraph = o.KeepGraph || out.format == output.Dot
		if o.Dump && out.format == output.Text {
			outputs[i].format = output.URLs
		}
	}
	return outputs, nil
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || first != nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

// dateOfRun follows https://reproducible-builds.org/specs/source-date-epoch/, if an output has a date.
func dateOfRun(outputs []destination) (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" || !slices.ContainsFunc(outputs, func(o destination) bool { return o.format == output.HTML || o.format == output.Prometheus }) {
		return time.Now(), nil
	}
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	if err != nil {
		return time.Now(), errors.New("SOURCE_DATE_EPOCH: it is not a number of seconds")
	}
	return time.Unix(seconds, 0).UTC(), nil
}

// writeFailure replaces the --output files of a run that has no report, so that none passes for this run's.
func writeFailure(r *report.Report, failure error, outputs []destination) {
	if err := writeOutputs(r, failure, slices.DeleteFunc(outputs, func(o destination) bool { return o.file == "" })); err != nil {
		say(err.Error())
	}
}

// failed returns a copy of the report that tells of the error which ended its run.
func failed(r report.Report, err error) *report.Report {
	r.Failure, r.Complete = uriresolve.Redact(err.Error()), false
	if errors.Is(err, context.Canceled) {
		r.Failure = "the run was interrupted"
	}
	r.Notes = append(slices.Clip(r.Notes), r.Failure)
	return &r
}

// writeOutputs writes all that it can, even if one fails. The --output files tell of
// the run's failure, if any, since their readers do not see standard error.
func writeOutputs(r *report.Report, failure error, outputs []destination) (first error) {
	var files []string
	for _, o := range outputs {
		if o.to == nil {
			files = append(files, o.file)
		}
	}
	atomicfile.Sweep(files...)
	for _, o := range outputs {
		r := r
		if failure != nil && o.file != "" {
			r = failed(*r, failure)
		}
		if err := o.write(r); err != nil && first == nil {
			first = fmt.Errorf("cannot write the report to %s: %w", cmp.Or(o.file, "standard output"), plain(err))
		}
	}
	return first
}

func (o destination) write(r *report.Report) error {
	write := func(w io.Writer) error { return output.Write(w, r, o.format, o.style) }
	if o.to != nil {
		return write(o.to)
	}
	if isReplaceable(o.file) {
		// A file may be writable where its folder is not, or be mounted into a container by itself.
		err := atomicfile.Stream(o.file, write, nil)
		if !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) && !errors.Is(err, syscall.EBUSY) {
			return err
		}
	}
	f, err := os.Create(o.file)
	if err != nil {
		return err
	}
	return errors.Join(write(f), f.Close())
}

// standardStream returns the stream that a name such as /dev/stdout stands for, or nil.
// If that goes to a file, opening or replacing the file would lose what else the stream gets.
func standardStream(file string) *os.File {
	named, _ := os.Stat(file)
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(named, info) {
			return stream
		}
	}
	return nil
}

// isReplaceable reports whether a name is free or that of a writable file, and not of a device, a pipe or a descriptor.
func isReplaceable(file string) bool {
	if _, err := os.Lstat(file); err != nil {
		return true
	}
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o222 != 0 && !strings.HasPrefix(file, "/dev/fd/") && !strings.HasPrefix(file, "/proc/")
}

func isTerminal(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}
