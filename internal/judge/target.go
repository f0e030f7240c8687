// Package judge gives the verdict on a link, from answers that it can only read.
// It has no queues and no timers, and asks for nothing.
package judge

import (
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Host is one origin or one mounted folder.
type Host struct {
	Name string // with the port, if it is written
	// Rules are set for files on this machine, and nil for a server.
	Rules dialect.Dialect
	IsOwn bool
}

// IsLocal reports whether the host is files on this machine.
func (h *Host) IsLocal() bool { return h.Rules != nil }

// A Target is what is known of one URL, without a fragment. A run has millions, so it is kept small.
type Target struct {
	URL     uriresolve.URL
	Host    *Host
	Answer  *Answer // nil until there is one
	Anchors extract.Anchors
	// IsChosen is true if the user named it, or it is needed for one that the user named.
	IsChosen bool
	// IsLoggedIn is true if it is requested with a login.
	IsLoggedIn bool
	// AwaitsMore is true while a request for more than its answer tells is held back.
	AwaitsMore bool
}

// A Hop is the caller's own record of a target.
type Hop interface{ Known() *Target }

// Known returns the target itself.
func (t *Target) Known() *Target { return t }

// An Answer is what is kept of a result. Most are alike, and are stored once.
type Answer struct {
	Verdict report.Verdict
	// Unread says why anchors may be lacking.
	Unread report.Verdict

	// Next is where it leads, and Fragment replaces the link's own on the way.
	Next     Hop
	Fragment string
	Via      Via
	// ToLogin is true if Next has the address of a login page, though it may only set a cookie and lead back.
	ToLogin bool

	Status                 int16
	OverHTTP               bool
	Zone                   fetch.Zone
	Format                 extract.Format
	Parsed                 bool  // its anchors were taken
	Length                 int32 // in lines or pages
	Scripted               bool
	IsEmpty, StartsWithTag bool
	Listing                bool // it is a directory, shown as the list of its files
	Guarded                bool // it was not dialled, for its zone
	HostWide               bool // the verdict is the host's
}

// Via is the kind of step from one target to the next.
type Via uint8

// The kinds of step.
const (
	Alias Via = iota // another name of the same file
	Refresh
	Temporary
	Permanent
)

// A Page is a document whose links are judged.
type Page struct {
	URL uriresolve.URL
	// Reach is the most private zone that its links may lead to.
	Reach fetch.Zone
	// ShowsSource is true if its links can point to the lines of any file.
	ShowsSource bool
	Format      extract.Format
}
