package output

import (
	"bufio"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/report"
)

var escapeLabel = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// writePrometheus writes gauges in the text format. Each has the site as a label,
// since the textfile collector refuses a series that two files have.
func writePrometheus(w *bufio.Writer, r *report.Report, _ Style) error {
	site := escapeLabel.Replace(report.Printable(clip(siteName(r), maxShown)))
	gauge := func(name, help string) func(labels string, value float64) {
		fmt.Fprintf(w, "# HELP linkvet_%s %s\n# TYPE linkvet_%[1]s gauge\n", name, help)
		return func(labels string, value float64) {
			fmt.Fprintf(w, "linkvet_%s{site=\"%s\"%s} %.15g\n", name, site, labels, value)
		}
	}
	gauge("run_success", "1 if the check ran and read the site's own pages, whatever it found.")("", oneIf(r.Failure == "" && !r.MissesPages && !r.NoNetwork))
	gauge("run_complete", "1 if nothing cut the check short, not even a limit.")("", oneIf(r.Complete))
	if !r.Date.IsZero() {
		gauge("run_timestamp_seconds", "When the check began.")("", float64(r.Date.Unix()))
	}
	if r.Failure != "" {
		return nil // a count of 0 would end the alerts on broken links
	}
	gauge("run_duration_seconds", "How long the check took.")("", float64(r.Elapsed.Milliseconds())/1000)
	gauge("pages", "Pages whose links were read.")("", float64(r.Summary.Pages))
	links, s := gauge("links", "Occurrences of links, by status."), r.Summary
	for status, n := range []int{s.OK, s.Skipped, s.Unverified, s.Warning, s.Malformed, s.Broken} {
		links(fmt.Sprintf(",status=%q", report.Status(status)), float64(n))
	}
	places := tally{}
	for _, f := range r.Findings {
		if f.Status > report.Skipped {
			places[fmt.Sprintf(",status=%q,reason=%q", f.Status, f.Reason)] += len(f.Sources)
		}
	}
	reported := gauge("reported_places", "Places that the report lists, by status and reason.")
	for _, labels := range slices.Sorted(maps.Keys(places)) {
		reported(labels, float64(places[labels]))
	}
	return nil
}

func oneIf(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
