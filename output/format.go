// Package output writes a report in each format, for people and for programs.
package output

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// A Format is a way to write a report.
type Format string

// The formats.
const (
	Text       Format = "text"
	JSON       Format = "json"
	CSV        Format = "csv"
	Markdown   Format = "markdown"
	HTML       Format = "html"
	JUnit      Format = "junit"
	SARIF      Format = "sarif"
	GitHub     Format = "github"
	Dot        Format = "dot"
	URLs       Format = "urls"
	Prometheus Format = "prometheus"
)

// Style adjusts how a report is written. Each format takes what applies to it.
type Style struct {
	Verbose bool // fold nothing
	Quiet   bool // show only what fails the run
	Strict  bool // warnings and unverified links fail the run
	Color   bool
}

// A writer leaves write errors to the buffer, which keeps the first.
type writer struct {
	format     Format
	extensions []string
	write      func(*bufio.Writer, *report.Report, Style) error
}

var writers = []writer{
	{Text, []string{".txt", ".log"}, writeText},
	{SARIF, []string{".sarif", ".sarif.json"}, writeSARIF},
	{JSON, []string{".json"}, writeJSON},
	{CSV, []string{".csv"}, writeCSV},
	{Markdown, []string{".md", ".markdown"}, writeMarkdown},
	{HTML, []string{".html", ".htm"}, writeHTML},
	{JUnit, []string{".xml"}, writeJUnit},
	{GitHub, nil, writeGitHub},
	{Dot, []string{".dot", ".gv"}, writeDot},
	{URLs, nil, writeURLs},
	{Prometheus, []string{".prom"}, writePrometheus},
}

// Formats returns every format.
func Formats() []Format {
	var formats []Format
	for _, w := range writers {
		formats = append(formats, w.format)
	}
	return formats
}

// FormatOfFile returns the format that a file's extension stands for.
func FormatOfFile(name string) (format Format, ok bool) {
	name = strings.ToLower(name)
	for _, w := range writers {
		if slices.ContainsFunc(w.extensions, func(ext string) bool { return strings.HasSuffix(name, ext) }) {
			return w.format, true
		}
	}
	return "", false
}

// Write writes the report to w.
func Write(w io.Writer, r *report.Report, format Format, style Style) error {
	i := slices.IndexFunc(writers, func(w writer) bool { return w.format == format })
	if i < 0 {
		return fmt.Errorf("%q is not a report format", format)
	}
	buffer := bufio.NewWriterSize(w, 64<<10)
	if err := writers[i].write(buffer, r, style); err != nil {
		return err
	}
	return buffer.Flush()
}
