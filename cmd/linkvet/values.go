package main

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A value is a flag that a function parses. Its errors say what was expected.
type value func(string) error

func (v value) Set(s string) error { return v(s) }
func (value) String() string       { return "" }
func (value) Type() string         { return "value" }

// A list is a flag that may be repeated.
type list struct{ value }

// Type ends in "Array" so that cobra still offers the flag once it has been given.
func (list) Type() string { return "valueArray" }

// A menu is a flag that takes one of a few words.
type menu struct {
	value
	words []string
}

func one[T any](to *T, parse func(string) (T, error)) value {
	return func(s string) (err error) {
		*to, err = parse(s)
		return err
	}
}

func optional[T any](to **T, parse func(string) (T, error)) value {
	return func(s string) error {
		*to = new(T)
		return one(*to, parse)(s)
	}
}

func many[T any](to *[]T, parse func(string) (T, error)) list {
	return list{func(s string) error {
		v, err := parse(s)
		*to = append(*to, v)
		return err
	}}
}

// commas lets a list take several values at once.
func commas(each value) list {
	return list{func(s string) error {
		for part := range strings.SplitSeq(s, ",") {
			if err := each(strings.TrimSpace(part)); err != nil {
				return err
			}
		}
		return nil
	}}
}

func choice[T ~string](to *T, choices ...T) menu {
	return menu{words: strings.Split(join(choices), ", "), value: func(s string) error {
		if *to = T(strings.ToLower(s)); !slices.Contains(choices, *to) {
			return fmt.Errorf("%q is not one of %s", s, join(choices))
		}
		return nil
	}}
}

func join[T ~string](words []T) string {
	var b strings.Builder
	for _, w := range words {
		b.WriteString(", " + string(w))
	}
	return strings.TrimPrefix(b.String(), ", ")
}

func text(s string) (string, error) { return s, nil }

func between(least, most int) func(string) (int, error) {
	return func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		switch {
		case err == nil && least <= n && n <= most:
			return n, nil
		case most == math.MaxInt32:
			return 0, fmt.Errorf("%q is not a whole number of %d or more", s, least)
		}
		return 0, fmt.Errorf("%q is not a whole number from %d to %d", s, least, most)
	}
}

func atLeast(least int) func(string) (int, error) { return between(least, math.MaxInt32) }

// duration reads Go's durations, days, and bare seconds.
func duration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(s)
	if days, ok := strings.CutSuffix(s, "d"); ok {
		d, err = time.ParseDuration(days + "h")
		d *= 24
	} else if err != nil {
		d, err = time.ParseDuration(s + "s")
	}
	if err != nil || d < 0 {
		return 0, fmt.Errorf("%q is not a duration such as 500ms, 30s or 7d", s)
	}
	return d, nil
}

// rate reads requests a second, or a number of them over a duration as in 30/m.
func rate(s string) (float64, error) {
	count, per, _ := strings.Cut(s, "/")
	n, err := strconv.ParseFloat(count, 64)
	period, ok := map[string]float64{"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}[per]
	if err != nil || !ok || n <= 0 || math.IsNaN(n) {
		return 0, fmt.Errorf("%q is not a rate such as 10 (a second) or 30/m", s)
	}
	return n / period, nil
}

func httpURL(s string) (uriresolve.URL, error) {
	if u, flaw := uriresolve.Parse(s); !flaw.Fatal() && u.IsHTTP() {
		return u, nil
	}
	return "", errors.New("it is not an http or https URL")
}

func remap(s string) (m crawl.Remap, err error) {
	fields := strings.Fields(s)
	if len(fields) != 2 {
		return m, fmt.Errorf("%q is not a regular expression and a replacement, with a space between them", s)
	}
	// Go would take "$1_old" for a group named "1_old".
	m.Replacement = regexp.MustCompile(`\$(\d+)`).ReplaceAllString(fields[1], "$${$1}")
	m.Pattern, err = regex(fields[0])
	return m, err
}

// statuses reads one status or a range, which may be written as lychee's are.
func statuses(to *[]int) list {
	return commas(func(s string) error {
		from, until, isRange := strings.Cut(strings.NewReplacer("..=", "-", "..", "-<").Replace(s), "-")
		if !isRange {
			until = from
		}
		until, open := strings.CutPrefix(until, "<")
		first, err1 := between(100, 999)(from)
		last, err2 := between(first, 1000)(until)
		if err1 != nil || err2 != nil {
			return fmt.Errorf("%q is not an HTTP status or a range such as 500-599", s)
		}
		for status := first; status < last || status == last && !open; status++ {
			*to = append(*to, status)
		}
		return nil
	})
}

func severities(to *map[report.Reason]report.Status) list {
	return commas(func(s string) error {
		name, level, ok := strings.Cut(s, "=")
		if !ok {
			return fmt.Errorf("%q is not REASON=STATUS, as in moved=ok", s)
		}
		var reason report.Reason
		var status report.Status
		if err := choice(&reason, report.Reasons()...).Set(name); err != nil {
			return err
		}
		if err := status.UnmarshalText([]byte(level)); err != nil {
			return err
		}
		if *to == nil {
			*to = map[report.Reason]report.Status{}
		}
		(*to)[reason] = status
		return nil
	})
}

func addresses(to *map[string]netip.Addr) list {
	return list{func(s string) error {
		host, rest, _ := strings.Cut(s, ":")
		port, written, _ := strings.Cut(rest, ":")
		u, flaw := uriresolve.Parse("ftp://" + host + ":" + port)
		address, err := netip.ParseAddr(strings.Trim(written, "[]"))
		if flaw.Fatal() || port == "" || err != nil {
			return fmt.Errorf("%q is not HOST:PORT:ADDRESS, as in example.com:443:192.0.2.1", s)
		}
		if *to == nil {
			*to = map[string]netip.Addr{}
		}
		(*to)[u.Host()+":"+strconv.Itoa(u.Port())] = address
		return nil
	}}
}
