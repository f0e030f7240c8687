//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

func folder(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if _, err := compare("folder "+dir, nil, []string{"--offline", dir},
		"lychee", "--offline", "--include-fragments", "--no-progress", "--root-dir", dir, dir); err != nil {
		return err
	}
	return floor(dir)
}

// markdown gives both tools the same files, and no others.
func markdown(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files := filepath.Join(dir, "**", "*.md")
	_, err = compare("markdown "+dir, nil, []string{"--offline", "--root-dir", dir, files},
		"lychee", "--offline", "--include-fragments", "--no-progress", "--hidden", "--root-dir", dir, files)
	return err
}

// floor prints the time to read the pages and search them for href=, which no checker can beat.
func floor(dir string) error {
	began := time.Now()
	files := make(chan string, 256)
	var found, size atomic.Int64
	var readers errgroup.Group
	for range runtime.GOMAXPROCS(0) {
		readers.Go(func() error {
			block := make([]byte, 256<<10)
			for name := range files {
				f, err := os.Open(name)
				for err == nil {
					var n int
					n, err = f.Read(block)
					size.Add(int64(n))
					found.Add(int64(bytes.Count(block[:n], []byte("href="))))
				}
				f.Close()
			}
			return nil
		})
	}
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".html") {
			files <- name
		}
		return err
	})
	close(files)
	_ = readers.Wait() // a file that cannot be read adds nothing
	fmt.Printf("  %-8s %8.3f s %9s  %d MB read, with about %d href=\n", "floor", time.Since(began).Seconds(), "", size.Load()>>20, found.Load())
	return err
}

func startup([]string) error {
	*rounds = max(*rounds, 51)
	return inTempDir(func(add addFile) {
		add("index.html", func(w io.Writer) { fmt.Fprint(w, `<p id="a"><a href="#a">a</a> <a href="gone.html">b</a>`) })
	}, func(dir string) error {
		_, err := compare("one small file", nil, []string{filepath.Join(dir, "index.html")})
		return err
	})
}
