package crawl

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
)

// Options say what to check and how. The zero Options check the working
// directory with the command's defaults, and most fields are one of its flags.
type Options struct {
	// Inputs are folders, files, globs, URLs, and "-" for Stdin.
	Inputs []string
	Stdin  io.Reader
	// InputFormat is the format of Stdin, which by default is a list of URLs,
	// and of input files whose names do not tell, which by default are plain text.
	InputFormat extract.Format

	// RedirectMap names a table of old addresses and the new ones that they must lead to. Paths in it start at SiteURL.
	RedirectMap string

	// Offline makes no request of any kind.
	Offline bool
	// NoExternal checks only the links within the own site.
	NoExternal bool
	// Exclude skips the links whose URL matches, unless Include does too.
	// Include alone skips all others.
	Exclude, Include []*regexp.Regexp
	// ExcludePaths are globs for the files and pages that are not read.
	ExcludePaths []string
	// ExcludePrivate skips links to other sites at addresses that are not public.
	ExcludePrivate bool
	// MaxDepth is how many links away from the inputs pages are read. Nil is no limit.
	MaxDepth *int
	// MaxPages and MaxTime cut the run short. Zero is no limit.
	MaxPages int
	MaxTime  time.Duration

	IgnoreFragments bool
	IgnoreRobots    bool

	// SiteURL is where the folder will be served.
	SiteURL string
	// RootDir is the directory that a link such as /x starts from.
	RootDir string
	// IndexFiles are what a directory's URL stands for. The default is index.html and index.htm.
	IndexFiles []string
	// NoPrettyURLs stops /a from standing for a.html.
	NoPrettyURLs bool
	// Remaps rewrite links before they are checked. The first that matches counts.
	Remaps []Remap
	// Generator names the one that builds the sources, or is "none". By default, each is found by its config.
	Generator string
	// SlugStyle says what anchors Markdown headings have.
	SlugStyle extract.SlugStyle

	Network fetch.Config
	// Header is sent to the origins of the start URLs alone.
	Header http.Header
	// Hosts has settings for single hosts, by origin or else by name with any port that is written.
	Hosts map[string]HostOptions
	// Cookies are sent where their domains and paths say.
	Cookies http.CookieJar
	// LoginURL is a page with a form to log in through, and LoginFields are what to type into it.
	LoginURL    string
	LoginFields url.Values
	// AllowActions match the links that are requested although they may change something.
	AllowActions []*regexp.Regexp
	// MaxRetries and MaxRedirects are 3 and 20 if nil.
	MaxRetries, MaxRedirects *int
	// RetryWait is the first wait before a retry, which then doubles. The default is 0.5 s.
	RetryWait time.Duration
	// MaxConcurrency and HostConcurrency bound the requests in flight, in all and to one host.
	MaxConcurrency, HostConcurrency int
	// RateLimit bounds the requests a second to one host.
	RateLimit float64
	// AllowPrivate lets any page lead to any address.
	AllowPrivate bool

	// Accept lists HTTP statuses that are ok, beside 2xx.
	Accept []int
	// Severity gives reasons another status.
	Severity map[report.Reason]report.Status
	// RequireHTTPS warns of links that are written with http:.
	RequireHTTPS bool

	// Orphans warns of the pages that no other page links to.
	Orphans bool
	// Dump lists the links as skipped, and requests only the pages that it must read.
	Dump bool
	// Cache, if set, spares requests to other sites.
	Cache Cache

	// IsUnchanged, if set, picks the URLs on other sites that are skipped. They have no fragment, and are as reports show them.
	IsUnchanged func(url string) bool

	// The command uses these to have jobs done in a browser or on other machines,
	// and to check a git revision. Other programs leave them unset.
	OpenVisitor func(context.Context, visit.Policy) (visit.Visitor, error)
	Rendered    bool
	Files       files.Source
	OnSite      func(*site.Site)

	// KeepAll gives every link a finding, even one that is ok. KeepSkipped gives
	// one to the links that are offline or excluded.
	KeepAll, KeepSkipped bool
	// KeepPages fills in the report's Pages, and KeepGraph also the links between them.
	KeepPages, KeepGraph bool
	// Progress, if set, is called ten times a second.
	Progress func(Progress)
	// Hint, if set, is given advice that is no finding. It and Progress are
	// called from the goroutine that called Run.
	Hint func(string)
}

// HostOptions add to the [Options] for one host.
type HostOptions struct {
	// Header goes over plain HTTP only to a host that is given with that scheme or with a port.
	Header      http.Header
	Accept      []int
	RateLimit   float64
	Concurrency int
}

// A Cache knows the links to other sites that worked not long ago. Its methods
// are called from the goroutine that called Run.
type Cache interface {
	// Has reports whether a URL, with its fragment, need not be checked.
	Has(url string) bool
	// Add is told of each that was checked, and works without a doubt.
	Add(url string)
}

// A Remap replaces what Pattern matches in a URL, as [regexp.Regexp.ReplaceAllString] does.
type Remap struct {
	Pattern     *regexp.Regexp
	Replacement string
}

// Progress is how far a run has come.
type Progress struct {
	Pages, Links int
	// Done and Waiting count distinct targets.
	Done, Waiting int
	// Broken counts the links that are known to be broken or malformed. In a large run it may lag by some seconds.
	Broken int
}

// The defaults of [Options].
const (
	DefaultMaxRetries     = 3
	DefaultMaxRedirects   = 20 // as in browsers
	DefaultMaxConcurrency = 512
)
