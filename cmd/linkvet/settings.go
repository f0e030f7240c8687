package main

import (
	"github.com/spf13/pflag"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/archive"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/output"
)

// settings are what the flags say.
type settings struct {
	crawl.Options
	inputFormat string
	access      access

	format                 output.Format
	outputs                []string
	color                  colorMode
	strict, quiet, verbose bool

	config, since string
	hosts         map[string]*hostSettings
	history       historySettings
	audit         auditSettings
	visit         visitSettings

	generate generated
	version  bool
}

func newSettings() (*settings, *flags) {
	s, f := &settings{color: colorAuto, hosts: map[string]*hostSettings{}}, new(flags)
	s.history.failAfter, s.audit.archiveAPI = 2, archive.API
	s.scopeFlags(f.group("Scope"))
	s.siteFlags(f.group("Site"))
	s.networkFlags(f.group("Network"))
	s.judgementFlags(f.group("Judgement"))
	s.outputFlags(f.group("Output"))
	s.historyFlags(f.group("CI and cron"))
	s.auditFlags(f.group("Audit"))
	s.visitFlags(f.group("Browser and workers"))
	other := f.group("Other")
	other.Var(choice(&s.generate, manPage, completeBash, completeZsh, completeFish), "generate",
		"print `WHAT`: man for the manual page, or complete-bash, complete-zsh or complete-fish")
	other.BoolP("help", "h", false, "show all flags; -h shows the common ones")
	other.BoolVarP(&s.version, "version", "V", false, "show the version")
	return s, f
}

func (s *settings) scopeFlags(f *pflag.FlagSet) {
	f.BoolVar(&s.Offline, "offline", false, "make no request of any kind")
	f.BoolVar(&s.NoExternal, "no-external", false, "skip links to other sites")
	f.Var(many(&s.Exclude, pattern), "exclude", "skip links whose URL matches `REGEX` (repeatable)")
	f.Var(many(&s.Include, pattern), "include", "check links that match `REGEX` despite --exclude; alone, check only those (repeatable)")
	f.Var(many(&s.ExcludePaths, text), "exclude-path", "do not read the files and pages that match `GLOB` (repeatable)")
	f.BoolVar(&s.ExcludePrivate, "exclude-private", false, "skip other sites at private and loopback addresses")
	f.Var(optional(&s.MaxDepth, atLeast(0)), "max-depth", "read pages up to `N` links from a start URL; 0 checks its own links")
	f.Var(one(&s.MaxPages, atLeast(1)), "max-pages", "read `N` pages at most")
	f.Var(one(&s.MaxTime, duration), "max-time", "end the run after `DURATION`, such as 90s or 2h")
	f.BoolVar(&s.IgnoreFragments, "ignore-fragments", false, "do not look for #fragments")
	f.BoolVar(&s.IgnoreRobots, "ignore-robots", false, "crawl whatever robots.txt says")
	f.Var(choice(&s.inputFormat, inputFormatNames()...), "input-format",
		"read standard input, and files whose names do not tell, as `FORMAT`: "+join(inputFormatNames()))
}

func (s *settings) siteFlags(f *pflag.FlagSet) {
	f.StringVar(&s.SiteURL, "site-url", "", "the `URL` where the folder will be served; links to it are checked on disk")
	f.StringVar(&s.RootDir, "root-dir", "", "the `DIR` that links such as /x start from")
	f.Var(commas(many(&s.IndexFiles, text).value), "index-files", "the `NAMES` that a folder's URL stands for (default index.html,index.htm)")
	f.BoolVar(&s.NoPrettyURLs, "no-pretty-urls", false, "do not let /a stand for a.html")
	f.Var(many(&s.Remaps, remap), "remap", "check links at another URL: `'REGEX REPLACEMENT'`, with $1 for a group (repeatable)")
	f.Var(choice(&s.Generator, site.GeneratorNames()...), "generator", "take the sources for those of `NAME`, where it is not found or not wanted: "+join(site.GeneratorNames()))
	f.Var(choice(&s.SlugStyle, extract.GitHub, extract.GitLab, extract.MkDocs), "slug-style",
		"the `STYLE` of Markdown heading anchors: github (default), gitlab or mkdocs")
}

func (s *settings) networkFlags(f *pflag.FlagSet) {
	f.VarP(many(&s.access.headers, text), "header", "H", "send a `HEADER`, written 'Name: value', to the start URL's origin alone (repeatable)")
	f.StringVar(&s.access.login, "basic-auth", "", "log in to the start URL's origin as `USER:PASSWORD`")
	f.StringVar(&s.access.cookieFile, "cookie-jar", "", "send the cookies of a Netscape cookie `FILE`")
	f.StringVar(&s.LoginURL, "login", "", "log in through the form on the page at `URL`")
	f.Var(many(&s.access.loginFields, text), "login-field", "type `NAME=VALUE` into that form (repeatable)")
	f.Var(many(&s.AllowActions, pattern), "allow-action", "request links that match `REGEX` although they may change something (repeatable)")
	f.StringVar(&s.Network.UserAgent, "user-agent", "", "send `TEXT` as the User-Agent")
	f.Var(one(&s.Network.Timeout, duration), "timeout", "wait `DURATION` for an answer, and again for its content (default 20s)")
	f.Var(optional(&s.MaxRetries, between(0, 100)), "max-retries", "try a passing failure `N` more times (default 3)")
	f.Var(optional(&s.MaxRedirects, between(0, 200)), "max-redirects", "follow `N` redirects at most (default 20)")
	f.Var(one(&s.MaxConcurrency, between(1, 100_000)), "max-concurrency", "have `N` requests in flight at most (default 512)")
	f.Var(one(&s.HostConcurrency, atLeast(1)), "host-concurrency", "have `N` requests in flight to one host at most (by default it adapts)")
	f.Var(one(&s.RateLimit, rate), "rate-limit", "send one host `RATE` requests at most, as in 10 (a second) or 30/m")
	f.StringVar(&s.access.proxy, "proxy", "", "use the proxy at `URL` (by default HTTP_PROXY, HTTPS_PROXY and NO_PROXY decide)")
	f.Var(addresses(&s.Network.Addresses), "resolve", "connect to another address for a host, written `HOST:PORT:ADDRESS` (repeatable)")
	f.StringVar(&s.access.caFile, "ca-file", "", "also trust the certificate authorities in a PEM `FILE`")
	f.BoolVar(&s.Network.Insecure, "insecure", false, "accept any TLS certificate")
	f.BoolVar(&s.AllowPrivate, "allow-private", false, "let any page lead to private, loopback and link-local addresses")
}

func (s *settings) judgementFlags(f *pflag.FlagSet) {
	f.Var(statuses(&s.Accept), "accept", "HTTP `CODES` that are ok beside 2xx, as in 403,500-599")
	f.Var(severities(&s.Severity), "severity", "give a reason another status: `REASON=STATUS`, as in moved=ok (repeatable)")
	f.BoolVar(&s.RequireHTTPS, "require-https", false, "warn of links that are written with http:")
	f.BoolVar(&s.strict, "strict", false, "also fail on warnings and unverified links")
}

func (s *settings) outputFlags(f *pflag.FlagSet) {
	f.VarP(choice(&s.format, output.Formats()...), "format", "f", "write the report as `FORMAT`: "+join(output.Formats()))
	f.VarP(many(&s.outputs, text), "output", "o", "also write the report to `FILE`, in the format of its extension (repeatable)")
	f.BoolVarP(&s.quiet, "quiet", "q", false, "print only what fails the run")
	f.BoolVarP(&s.verbose, "verbose", "v", false, "list every link and every place")
	f.BoolVar(&s.Dump, "dump", false, "list the links and check none")
	f.Var(choice(&s.color, colorAuto, colorAlways, colorNever), "color", "`WHEN` to use colour: auto, always or never")
}

func (s *settings) historyFlags(f *pflag.FlagSet) {
	h := &s.history
	f.StringVarP(&s.config, "config", "c", "", "read settings from `FILE` (default "+configName+", if there is one)")
	f.StringVar(&s.since, "since", "", "report only what the work tree broke or added since it parted from the git revision `REF`")
	f.StringVar(&h.baselineFile, "baseline", "", "fail only on links that are not in `FILE`")
	f.BoolVar(&h.updateBaseline, "update-baseline", false, "record the links that fail now in the baseline")
	f.StringVar(&h.stateFile, "state", "", "remember in `FILE` which links fail, and since when")
	f.BoolVar(&h.onlyNew, "only-new", false, "with --state, report only what became broken in this run")
	f.Var(one(&h.failAfter, atLeast(1)), "fail-after", "with --state, call a timeout, a failed connection or look-up, or a 5xx broken once `N` runs in a row have seen it (default 2)")
	f.Var(one(&h.maxCacheAge, duration), "max-cache-age", "with --state, reuse good answers from other sites for `DURATION`, such as 7d")
}

func (s *settings) auditFlags(f *pflag.FlagSet) {
	a := &s.audit
	f.Var(many(&a.sourceDirs, text), "sources", "trace findings in generated pages to the sources in `DIR` (repeatable)")
	f.BoolVar(&a.fix, "fix", false, "write the suggestions that are certain into the files")
	f.BoolVar(&a.diff, "diff", false, "print what --fix would change, and write nothing")
	f.StringVar(&s.RedirectMap, "redirect-map", "", "check that each old URL in a CSV or TSV `FILE` leads to its new one; paths start at --site-url")
	f.StringVar(&s.visit.resume.file, "resume", "", "keep the crawl's progress in `FILE`, and go on from it; the file goes when the run is complete")
	f.BoolVar(&s.Orphans, "orphans", false, "list the pages that nothing links to")
	f.BoolVar(&a.archive, "archive", false, "offer the Wayback Machine's copy of each dead page")
	f.Var(one(&a.archiveAPI, httpURL), "archive-api", "ask the availability API at `URL` in place of archive.org's")
}

func (s *settings) visitFlags(f *pflag.FlagSet) {
	f.BoolVar(&s.Rendered, "render", false, "load the own site's pages in headless Chromium, to see what scripts make")
	f.StringVar(&s.visit.browser, "browser", "", browserUsage)
	natsFlags(f, &s.visit.server, "send network jobs to the workers at the NATS server's `URL`")
}
