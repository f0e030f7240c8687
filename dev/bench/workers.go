//go:build linux

package main

import (
	"bufio"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"
)

const natsAddress = "127.0.0.1:4222"

func workers([]string) error {
	return inTempDir(func(addFile) {}, func(store string) error {
		stop, _, err := background("nats-server", "-js", "-a", "127.0.0.1", "-sd", store, "-l", store+"/log")
		if err != nil {
			return err
		}
		defer stop()
		awaitPort(natsAddress)
		var rates []float64
		for _, c := range []struct {
			workers, jobs, pages int
			delay                time.Duration
		}{{1, 4, 600, 100 * time.Millisecond}, {4, 4, 600, 100 * time.Millisecond}, {1, 64, 20_000, 0}} {
			rate, err := throughWorkers(c.workers, c.jobs, c.pages, c.delay)
			if rates = append(rates, rate); err != nil {
				return err
			}
		}
		fmt.Printf("four workers have %.2f times the throughput of one\n", rates[1]/rates[0])
		return nil
	})
}

func throughWorkers(workers, jobs, pages int, delay time.Duration) (pagesASecond float64, err error) {
	for range workers {
		stop, messages, err := background(*linkvet, "worker", "--nats", natsAddress, "--max-concurrency", fmt.Sprint(jobs))
		if err != nil {
			return 0, err
		}
		defer stop()
		bufio.NewScanner(messages).Scan() // it says when it is ready
	}
	site := generatedSite(pages, new(atomic.Int64))
	origin, err := serve("127.0.0.1", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		site(w, r)
	})
	if err != nil {
		return 0, err
	}
	title := fmt.Sprintf("%d pages that take %v, through %d workers of %d jobs", pages, delay, workers, jobs)
	return throughput(title, pages, origin+"/page/0", "--nats", natsAddress, "--host-concurrency", "64")
}

func throughput(title string, pages int, args ...string) (pagesASecond float64, err error) {
	s, err := compare(title, nil, args)
	if pagesASecond = float64(pages) / s.time.Seconds(); err == nil {
		fmt.Printf("  %.0f pages a second\n", pagesASecond)
	}
	return pagesASecond, err
}

// rendering crawls a site whose links are all made by a script, from data that it fetches.
func rendering([]string) error {
	const pages = 300
	site := generatedSite(pages, new(atomic.Int64))
	origin, err := serve("127.0.0.1", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/app.js":
			fmt.Fprint(w, `fetch("?data").then(r => r.text()).then(html => document.body.innerHTML = html)`)
		case r.URL.RawQuery == "data":
			site(w, r)
		default:
			fmt.Fprint(w, `<!doctype html><script defer src="/app.js"></script>`)
		}
	})
	if err == nil {
		_, err = throughput(fmt.Sprint(pages, " pages that a script builds"), pages, origin+"/page/0", "--render")
	}
	return err
}
