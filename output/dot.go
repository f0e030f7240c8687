package output

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// Graphviz also expands character references in a label.
var escapeDot = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotName(s string) string { return `"` + escapeDot.Replace(report.Printable(clip(s, 2000))) + `"` }

// writeDot writes the graph of the pages, with the links that fail in red.
func writeDot(w *bufio.Writer, r *report.Report, style Style) error {
	fmt.Fprint(w, "strict digraph links {\n  node [shape=box];\n")
	if r.Failure != "" {
		fmt.Fprintf(w, "  label=%s;\n", dotName(failureLine(r)))
	}
	for _, page := range r.Pages {
		from := dotName(page.Name)
		fmt.Fprintf(w, "  %s [tooltip=%s];\n", from, dotName(page.Title))
		for _, to := range page.Links {
			fmt.Fprint(w, "  "+from+" -> "+dotName(to)+";\n")
		}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if !f.Status.Fails(style.Strict) || f.AboutPage() {
			continue
		}
		to := dotName(f.URL + " (" + string(f.Reason) + ")")
		fmt.Fprintf(w, "  %s [label=%s, color=red];\n", to, dotName(f.Title()))
		for j, s := range f.Sources {
			if s.Generated != nil {
				s = *s.Generated
			}
			if j == 0 || s.Page != f.Sources[j-1].Page {
				fmt.Fprintf(w, "  %s -> %s [color=red];\n", dotName(s.Page), to)
			}
		}
	}
	fmt.Fprint(w, "}\n")
	return nil
}
