package crawl

import (
	"errors"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// ErrNoPages is the error of a run that found nothing to check.
var ErrNoPages = errors.New("no page was found")

// An OptionError says what is wrong with one of the [Options].
type OptionError struct {
	// Option is the name of the field.
	Option  string
	Problem string
}

func (e *OptionError) Error() string { return "option " + e.Option + ": " + e.Problem }

// A StartError is the error of a start URL that led to no page.
type StartError struct {
	URL string
	// Verdict is as a report would have it, so its message may name a flag of the command.
	Verdict report.Verdict
}

func (e *StartError) Error() string {
	message := e.Verdict.Message
	if before, rest, namesFlag := strings.Cut(message, " (--"); namesFlag {
		_, after, _ := strings.Cut(rest, ")")
		message = before + after
	}
	return e.URL + ": " + message
}
