//go:build linux

package main

import (
	"fmt"
	"io"
)

type addFile = func(name string, content func(io.Writer))

// lines writes a format n times, with the line's number as its argument.
func lines(n int, format string) func(io.Writer) {
	return func(w io.Writer) {
		for i := range n {
			fmt.Fprintf(w, format+"\n", i)
		}
	}
}

func pages(add addFile, n int, format string) {
	for i := range n {
		add(fmt.Sprintf("%d.html", i), func(w io.Writer) { fmt.Fprintf(w, format, (i+1)%n) })
	}
}

var allShapes = []struct {
	title string
	size  int
	write func(add addFile, n int)
}{
	{"a page with %d links", 1_000_000, func(add addFile, n int) {
		add("index.html", lines(n, `<a href="other.html?%d">link</a>`))
		add("other.html", lines(0, ""))
	}},
	{"one dead link on %d pages", 100_000, func(add addFile, n int) { pages(add, n, `<a href="gone.html">%d</a>`) }},
	{"%d distinct dead links", 100_000, func(add addFile, n int) { add("index.html", lines(n, `<a href="gone%d.html">link</a>`)) }},
	{"%d files in a directory", 100_000, func(add addFile, n int) { pages(add, n, `<a href="%d.html">next</a>`) }},
	{"a page of %d anchors, 50 bytes each", 1_000_000, func(add addFile, n int) {
		add("anchors.html", lines(n, `<h2 id="section-%07d">The title of a part</h2>`))
		add("index.html", lines(n/10, `<a href="anchors.html#section-%07d">link</a>`))
	}},
}

func shapes([]string) error {
	for _, shape := range allShapes {
		var runs []sample
		for _, n := range []int{shape.size / 10, shape.size} {
			err := inTempDir(func(add addFile) { shape.write(add, n) }, func(dir string) error {
				s, err := compare(fmt.Sprintf(shape.title, n), nil, []string{dir})
				runs = append(runs, s)
				return err
			})
			if err != nil {
				return err
			}
		}
		fmt.Printf("  ten times the size takes %.1f times the time and %.1f times the memory\n\n",
			float64(runs[1].time)/float64(runs[0].time), runs[1].peakMB/runs[0].peakMB)
	}
	return nil
}
