// Package repair writes the certain suggestions of a report into the files.
package repair

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/atomicfile"
	"github.com/linkvet/linkvet/report"
)

// A Change is the new content of one file.
type Change struct {
	// Page names the file, as the report does.
	Page          string
	before, after []byte
	fixed         []*report.Source
}

var errChanged = errors.New("it has changed since it was read")

// Plan returns the changes for the files at or below roots. It tells refuse of each file that must be left.
func Plan(r *report.Report, roots []string, refuse func(page string, why error)) (changes []*Change) {
	byPage := map[string][]*report.Source{}
	for _, f := range r.Findings {
		for i, s := range f.Sources {
			if s.Certain && s.OnDisk() {
				byPage[s.Page] = append(byPage[s.Page], &f.Sources[i])
			}
		}
	}
	bounds := newBounds(roots)
	for _, page := range slices.Sorted(maps.Keys(byPage)) {
		format := extract.FormatOfName(page)
		if !format.Is(extract.Fixable) && !isConfig(page) {
			continue
		}
		c, err := &Change{Page: page}, bounds.check(page)
		if err == nil {
			err = c.plan(format, r.Page(page), byPage[page])
		}
		if err != nil {
			refuse(page, err)
		} else if len(c.fixed) > 0 {
			changes = append(changes, c)
		}
	}
	return changes
}

func (c *Change) plan(format extract.Format, read *report.Page, sources []*report.Source) (err error) {
	if c.before, err = os.ReadFile(filepath.FromSlash(c.Page)); err != nil {
		return err
	}
	if read == nil {
		return errChanged
	}
	if !format.Is(extract.Fixable) {
		return c.planConfig(read, sources)
	}
	d, err := extract.Parse(format, c.before, extract.Options{Reading: extract.Reading{Features: extract.Features(read.Features)}})
	if err != nil || d.Checksum() != read.Checksum {
		return errChanged
	}
	links := make(map[[2]int]int, len(d.Links)) // by line and column
	for i := range d.Links {
		line, column := d.Position(i)
		links[[2]int{line, column}] = i
	}
	hrefs := map[int]string{}
	for _, s := range sources {
		if i, ok := links[[2]int{s.Line, s.Column}]; ok && d.Links[i].Href == s.Href {
			hrefs[i] = s.Suggestion
		}
	}
	c.after = d.Rewrite(c.before, hrefs)
	c.fixed = slices.DeleteFunc(sources, func(s *report.Source) bool { return hrefs[links[[2]int{s.Line, s.Column}]] != s.Suggestion })
	return nil
}

func (c *Change) write() error {
	file := filepath.FromSlash(c.Page)
	return atomicfile.Write(file, c.after, func() error {
		if now, err := os.ReadFile(file); err != nil || !bytes.Equal(now, c.before) {
			return errChanged
		}
		return nil
	})
}

// sweep clears up after a killed run, also where this one has nothing to change.
func sweep(r *report.Report, changes []*Change) {
	bounds, byDir := newBounds(r.Inputs), map[string]string{}
	for _, c := range changes {
		byDir[filepath.Dir(c.Page)] = c.Page
	}
	for _, page := range r.Pages {
		if dir := filepath.Dir(page.Name); byDir[dir] == "" && (report.Source{Page: page.Name}).OnDisk() && bounds.check(page.Name) == nil {
			byDir[dir] = page.Name
		}
	}
	atomicfile.Sweep(slices.Collect(maps.Values(byDir))...)
}

// Apply writes the changes, and takes the links that they fix out of the report. It tells fail of each file that it could not write.
func Apply(r *report.Report, changes []*Change, fail func(page string, why error)) {
	sweep(r, changes)
	failures := make([]error, len(changes))
	var writers errgroup.Group
	writers.SetLimit(32) // each mostly waits for the disk
	for i, c := range changes {
		writers.Go(func() error {
			failures[i] = c.write()
			return nil
		})
	}
	_ = writers.Wait() // one failure stops no other write
	fixed, files := map[*report.Source]bool{}, 0
	for i, c := range changes {
		if failures[i] != nil {
			fail(c.Page, failures[i])
			continue
		}
		files++
		for _, s := range c.fixed {
			fixed[s] = true
		}
	}
	var findings []report.Finding
	for _, f := range r.Findings {
		var left []report.Source
		for i, s := range f.Sources {
			if !fixed[&f.Sources[i]] {
				left = append(left, s)
			}
		}
		r.Summary.Move(f.Status, report.OK, len(f.Sources)-len(left))
		if f.Sources = left; len(left) > 0 {
			findings = append(findings, f)
		}
	}
	if r.Findings = findings; files > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("--fix rewrote %s in %s", report.Count(len(fixed), "link"), report.Count(files, "file")))
	}
}
