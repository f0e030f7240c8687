package extract

import (
	"cmp"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

// A Link is one reference to a URL.
type Link struct {
	// Href is the link as written, less the document's own escapes.
	Href string
	// Start and End are the link's byte offsets in the source.
	Start, End int32
	Kind       Kind
	Syntax     Syntax
	// As is the format that the link says its target has, if any.
	As    Format
	Signs Signs

	// The link text is the label, or else the markup at textStart.
	textStart int32
	// gloss is nil for most links of a web page, of which a run copies millions. Copies share it, so it never changes.
	gloss *gloss
}

// A gloss is what a link's place in the source does not tell.
type gloss struct {
	label string
	// target is what Href stands for, in a format where that is more than its text.
	target string
}

func (l *Link) label() string {
	if l.gloss == nil {
		return ""
	}
	return l.gloss.label
}

func (l *Link) target() string {
	if l.gloss == nil {
		return ""
	}
	return l.gloss.target
}

func (l *Link) setLabel(markup string)  { l.gloss = &gloss{markup, l.target()} }
func (l *Link) setTarget(target string) { l.gloss = &gloss{l.label(), target} }

// Kind says what a browser does with a link.
type Kind uint8

// The kinds of link.
const (
	Get     Kind = iota // follows it or loads it
	Submit              // adds a form's fields to it
	Post                // sends data to it
	Refresh             // leaves the page for it at once
	Font                // loads it, and makes nothing of a fragment
	Ignored             // whatever it does, a mark says not to check it
)

// Syntax is the way in which a link is written, which says how to escape it.
type Syntax uint8

// The syntaxes.
const (
	Other       Syntax = iota
	Attribute          // the value of an HTML attribute, or a part of it
	Destination        // a Markdown link destination
	Bare               // running text
	CSSValue           // a CSS url() or string

	// Include takes in another file, whose anchors become the page's own.
	Include
	// Navigation is an entry of a menu in a config.
	Navigation
	WikiLink // [[Page#Heading]]

	PageRef  // a template's link to a page by its source: ref, relref and {% link %}
	PostRef  // {% post_url %}
	SitePath // a path that a template puts the site's base before, as relative_url does

	Component // a property of a component
	Import    // a module that a page imports, or code that it shows

	DocRole      // :doc: and the entries of a toctree
	RefRole      // :ref: and :numref:
	TermRole     // :term:
	FileRole     // an image or a download
	RSTTarget    // an address in reStructuredText
	RSTReference // a name_ that the document must define

	Xref         // xref: and <<id>>
	AsciiDocLink // link: and mailto:
	AsciiDocFile // image: and other media

	NotebookCell // an attachment that its cell lacks

	UndefinedReference // the label of a Markdown reference that its document does not define
)

// Target returns Href with what the document says of it filled in, such as AsciiDoc's attributes.
func (l *Link) Target() string { return cmp.Or(l.target(), l.Href) }

// Reference returns what a browser is given for the link. That is Href, unless
// a Markdown renderer stands between them.
func (l *Link) Reference() string {
	switch {
	case l.target() != "":
		return uriresolve.EscapeUnsafe(l.target())
	case l.Syntax != Destination && l.Syntax != Bare, uriresolve.IsWindowsPath(l.Href):
		return l.Href
	case l.Syntax == Bare && strings.HasPrefix(l.Href, "www."):
		return "http://" + uriresolve.EscapeUnsafe(l.Href)
	case l.Syntax == Bare && uriresolve.SchemeOf(l.Href) == "":
		return "mailto:" + l.Href
	}
	return uriresolve.EscapeUnsafe(l.Href)
}

func newLink(href string, at span, syntax Syntax) Link {
	return Link{Href: href, Start: int32(at.start), End: int32(at.end), Syntax: syntax}
}
