// Package dialect has the rules by which files become a site: what a URL leads
// to, how a page's links are meant, and which fragments work. A static host, a
// repository's host and each generator have theirs.
package dialect

import (
	"iter"

	"golang.org/x/text/encoding"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A Dialect serves one folder by one set of rules. It is safe for concurrent
// use. [Folder] has the plain answer to most of its questions.
type Dialect interface {
	// Served returns the folder.
	Served() *Folder
	// Find says what a URL of the folder leads to.
	Find(u uriresolve.URL) Found
	// URLOf returns the URL under which a file is read.
	URLOf(name string) uriresolve.URL
	// Reading says how to parse the file at a URL.
	Reading(u uriresolve.URL) extract.Reading
	// Resolver returns the way in which the links of a page are meant.
	Resolver(Page) Resolver
	// BaseOf returns what a link from a page to a target is relative to.
	BaseOf(page, target uriresolve.URL) uriresolve.URL
	// JudgeAnchor is asked of a fragment that names no anchor of the document at u. It returns false if it has nothing to say.
	JudgeAnchor(u uriresolve.URL, format extract.Format, anchors *extract.Anchors, name string) (report.Verdict, bool)
	// ShowsSource reports whether a link from one of its pages can point to the lines of any file.
	ShowsSource() bool

	// Names yields what a link could have been meant for, and Spell writes one as the missing path is written.
	Names() iter.Seq[string]
	Spell(name, missing string) string
	// Prefer picks among the names of one page, such as its source and what is built from it.
	Prefer(names []string) []string
}

// Found is what a URL leads to. At most one of File, Location and Failure is set.
type Found struct {
	// File is a name below the folder.
	File string
	// Location is where a redirect with this Status leads. With no Status, it is another URL of the same thing.
	Location string
	Status   int
	Failure  *fetch.Failure
	// Listing is true for a directory that is shown as the list of its files, or another page that no file has.
	Listing bool
}

// A Page is a document whose links are to be resolved.
type Page struct {
	*extract.Document
	URL uriresolve.URL
	// Base is what a browser resolves against, with the encoding that it gives queries.
	Base     *uriresolve.Base
	Encoding encoding.Encoding
	// IsLoose is true for a file that was named by itself, and so has no site around it.
	IsLoose bool
}

// A Resolver says where a link leads.
type Resolver func(*extract.Link) Lead

// A Lead is where a link leads.
type Lead struct {
	URL  uriresolve.URL
	Flaw *uriresolve.Flaw
	// Ruling is set if the dialect knows something that no request would tell. Unless it only excuses, it is the last word.
	Ruling *Ruling
}

// A Ruling is a verdict that a link has for the way in which it is written.
type Ruling struct {
	report.Verdict
	// Excuses, if set, makes the verdict count only in place of one with that reason.
	Excuses report.Reason
	// MovesTo, if set, is where the link must lead for good.
	MovesTo uriresolve.URL
	// Suggestion and Certain are as in [report.Source].
	Suggestion string
	Certain    bool
}
