package output

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/linkvet/linkvet/report"
)

// maxCases keeps the file below GitLab's limits of 30 MB and 250,000 XML nodes.
const maxCases = 10_000

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit has a case for each page and link, since GitLab drops a second
// case of one name, and compares branches by names.
func writeJUnit(w *bufio.Writer, r *report.Report, style Style) error {
	all, left := annotations(r, style, maxCases)
	// Jenkins fails a build whose report has no case at all.
	suite := junitSuite{Name: "linkvet", Cases: []junitCase{{Class: "linkvet", Name: "the check ran", Output: conclusion(r)}}}
	if left > 0 {
		suite.Cases[0].Output += "\n" + leftOut(left)
	}
	if r.Failure != "" {
		suite.Cases[0].Error, suite.Errors = &junitOutcome{Message: failureLine(r)}, 1
	}
	texts := map[[2]string]*strings.Builder{}
	for _, a := range all {
		c := junitCase{Class: report.Printable(clip(a.File(), maxShown)), Name: report.Printable(clip(cmp.Or(a.Href, string(a.Reason)), maxShown))}
		key := [2]string{c.Class, c.Name}
		if texts[key] == nil {
			if a.OnDisk() {
				c.File = c.Class
			}
			if outcome := (&junitOutcome{Message: report.Printable(clip(a.Message, maxShown))}); a.Status.Fails(style.Strict) {
				c.Failure, suite.Failures = outcome, suite.Failures+1
			} else {
				c.Skipped, suite.Skipped = outcome, suite.Skipped+1
			}
			suite.Cases, texts[key] = append(suite.Cases, c), new(strings.Builder)
		}
		texts[key].WriteString(report.Printable(clip(a.Place(), maxShown)) + ": " + a.sentence() + "\n")
	}
	for _, c := range suite.Cases[1:] {
		cmp.Or(c.Failure, c.Skipped).Text = texts[[2]string{c.Class, c.Name}].String()
	}
	suite.Tests = len(suite.Cases)
	fmt.Fprint(w, xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(junitSuites{Suite: suite}); err != nil {
		return err
	}
	return w.WriteByte('\n')
}
