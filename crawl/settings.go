package crawl

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/internal/schedule"
	"github.com/linkvet/linkvet/internal/session"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/uriresolve"
)

// parseHTTP returns an http or https URL without its fragment, or "".
func parseHTTP(written string) uriresolve.URL {
	if written == "" {
		return ""
	}
	u, flaw := uriresolve.Parse(written)
	if u, _ = u.CutFragment(); flaw.Fatal() || !u.IsHTTP() {
		return ""
	}
	return u
}

func (o *Options) validate() error {
	const negative, notHTTP, isNil = "it is negative", " is not an http or https URL", "one of its patterns is nil"
	isNegative := func(n *int) bool { return n != nil && *n < 0 }
	badGlob, hasBadGlob := site.Globs(o.ExcludePaths).Invalid()
	hasNil := func(patterns []*regexp.Regexp) bool { return slices.Contains(patterns, nil) }
	for _, check := range []struct {
		fails bool
		OptionError
	}{
		{isNegative(o.MaxDepth), OptionError{"MaxDepth", negative}},
		{isNegative(o.MaxRetries), OptionError{"MaxRetries", negative}},
		{isNegative(o.MaxRedirects), OptionError{"MaxRedirects", negative}},
		{o.MaxRedirects != nil && *o.MaxRedirects > 200, OptionError{"MaxRedirects", "it is more than 200"}},
		{o.MaxPages < 0, OptionError{"MaxPages", negative}},
		{o.MaxTime < 0, OptionError{"MaxTime", negative}},
		{o.RetryWait < 0, OptionError{"RetryWait", negative}},
		{o.MaxConcurrency < 0, OptionError{"MaxConcurrency", negative}},
		{o.HostConcurrency < 0, OptionError{"HostConcurrency", negative}},
		{!(o.RateLimit >= 0), OptionError{"RateLimit", negative}},
		{o.Network.Timeout < 0 || o.Network.IdleConnections < 0, OptionError{"Network", "a number in it is negative"}},
		{
			slices.ContainsFunc(slices.Collect(maps.Values(o.Hosts)), func(h HostOptions) bool { return h.Concurrency < 0 || h.RateLimit < 0 }),
			OptionError{"Hosts", "a number in it is negative"},
		},
		{hasNil(o.Exclude), OptionError{"Exclude", isNil}},
		{hasNil(o.Include), OptionError{"Include", isNil}},
		{hasNil(o.AllowActions), OptionError{"AllowActions", isNil}},
		{slices.ContainsFunc(o.Remaps, func(m Remap) bool { return m.Pattern == nil }), OptionError{"Remaps", isNil}},
		{hasBadGlob, OptionError{"ExcludePaths", fmt.Sprintf("%q is not a valid glob", badGlob)}},
		{!o.InputFormat.IsKnown(), OptionError{"InputFormat", "it is no format"}},
		{o.Generator != "" && !slices.Contains(site.GeneratorNames(), o.Generator), OptionError{"Generator", "it is not one of " + strings.Join(site.GeneratorNames(), ", ")}},
		{!o.SlugStyle.IsKnown(), OptionError{"SlugStyle", "it is no style"}},
		{o.SiteURL != "" && parseHTTP(o.SiteURL) == "", OptionError{"SiteURL", uriresolve.Redact(o.SiteURL) + notHTTP}},
		{o.LoginURL == "" && len(o.LoginFields) > 0, OptionError{"LoginURL", "it is needed, to say whose form the fields are for"}},
		{o.LoginURL != "" && parseHTTP(o.LoginURL) == "", OptionError{"LoginURL", uriresolve.Redact(o.LoginURL) + notHTTP}},
		{o.LoginURL != "" && o.Offline, OptionError{"Offline", "a login needs the network"}},
		{o.Stdin == nil && slices.Contains(o.Inputs, "-"), OptionError{"Stdin", `it is nil, and "-" is an input`}},
	} {
		if check.fails {
			return &check.OptionError
		}
	}
	return nil
}

func (o *Options) setDefaults() {
	if len(o.Inputs) == 0 && o.RedirectMap == "" {
		o.Inputs = []string{"."}
	}
	o.MaxRetries = cmp.Or(o.MaxRetries, new(DefaultMaxRetries))
	o.MaxRedirects = cmp.Or(o.MaxRedirects, new(DefaultMaxRedirects))
	o.RetryWait = cmp.Or(o.RetryWait, 500*time.Millisecond)
	o.MaxConcurrency = min(cmp.Or(o.MaxConcurrency, DefaultMaxConcurrency), schedule.MostInFlight())
	o.Network.IdleConnections = cmp.Or(o.Network.IdleConnections, o.MaxConcurrency)
	o.KeepPages = o.KeepPages || o.KeepGraph
	if o.Hint == nil {
		o.Hint = func(string) {}
	}
}

func (o *Options) policy() *visit.Policy {
	p := &visit.Policy{
		Filter:  visit.Filter{Exclude: o.Exclude, Include: o.Include},
		Offline: o.Offline, NoExternal: o.NoExternal, ExcludePrivate: o.ExcludePrivate, AllowPrivate: o.AllowPrivate,
		AllowActions: o.AllowActions, Hosts: session.Hosts{}, RateLimit: o.RateLimit, HostConcurrency: o.HostConcurrency,
		Schedule: schedule.Config{Concurrency: o.MaxConcurrency, Retries: *o.MaxRetries, RetryWait: o.RetryWait},
	}
	for name, h := range o.Hosts {
		p.Hosts[name] = session.Host(h)
	}
	return p
}

func (o *Options) siteConfig() site.Config {
	config := site.Config{
		Tree: files.NewTree(o.Files), RootDir: o.RootDir, IndexFiles: o.IndexFiles, PrettyURLs: !o.NoPrettyURLs,
		Slugs: o.SlugStyle, Generator: o.Generator, Excluded: o.ExcludePaths, Hint: o.Hint,
	}
	if u := parseHTTP(o.SiteURL); u != "" {
		config.URL = uriresolve.URL(u.Origin() + strings.TrimSuffix(u.Path(), "/") + "/")
	}
	return config
}
