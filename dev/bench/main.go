//go:build linux

// Command bench times whole linkvet processes beside the peers that it finds
// on PATH, in a network namespace that has loopback alone. It installs and
// builds nothing.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
)

const usage = `usage: go run ./dev/bench [flags] WORK [DIR...]

  folder DIR...    check each folder, beside lychee
  markdown DIR...  check the Markdown in each folder, beside lychee
  crawl DIR...     crawl each folder from nginx, beside muffet
  hosts            2,000 links over 100 hosts that answer in 100 ms, beside lychee
  scale            a generated live site of 1.1 million pages, and a tenth of it
  shapes           inputs that break checkers, at one size and at ten times it
  startup          one small file
  render           a site that a script builds, in Chromium
  workers          a slow and a quick site, through nats-server and workers

`

var (
	linkvet = flag.String("linkvet", "linkvet", "the `binary` to time")
	rounds  = flag.Int("rounds", 3, "how often to run each tool; the median counts")
)

var works = map[string]func(dirs []string) error{
	"folder":   eachDir(folder),
	"markdown": eachDir(markdown),
	"crawl":    eachDir(crawl),
	"hosts":    hosts,
	"scale":    scale,
	"shapes":   shapes,
	"render":   rendering,
	"workers":  workers,
	"startup":  startup,
}

func main() {
	log.SetFlags(0)
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	work := works[flag.Arg(0)]
	if work == nil || *rounds < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if _, err := exec.LookPath(*linkvet); err != nil {
		log.Fatal(err, "; run go install ./cmd/linkvet, or give -linkvet")
	}
	if err := isolated(func() error { return work(flag.Args()[1:]) }); err != nil {
		log.Fatal(err)
	}
}

func eachDir(work func(dir string) error) func([]string) error {
	return func(dirs []string) error {
		for _, dir := range dirs {
			if err := work(dir); err != nil {
				return err
			}
		}
		return nil
	}
}
