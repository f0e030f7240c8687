// Package extract finds the links and the anchors in a document, with their
// exact places. It does no I/O.
package extract

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"

	"golang.org/x/text/encoding"
)

// A Document is what one file or response holds for a link checker.
type Document struct {
	Format Format
	// Features are those that it was read with.
	Features Features
	// Encoding names the character encoding, and is empty for UTF-8.
	Encoding string
	// Base and Canonical are the document's own base and canonical address as
	// written, if it has them.
	Base, Canonical string
	// Links are in the order of the source.
	Links   []Link
	Anchors Anchors
	// Headings and Footnotes, by their labels, are in the order of the source, and set under [Outline].
	Headings  []Heading
	Footnotes []string
	// Names are what the document defines for others to link to, beside its anchors.
	Names []Name
	// Destinations has, for each link of a redirect map, where it must lead.
	Destinations []string
	// Length is the number of pages of a PDF, and of lines of other formats that are not markup.
	Length int
	// Title and Heading are the markup of the title and of the first <h1>; see [Text].
	Title, Heading []byte
	// Scripted is true if a script may add anchors.
	Scripted bool
	// AsksPassword is true if the page has a field for one.
	AsksPassword bool
	Robots       Robots
	// Text is the visible text as [Fold] leaves it, if that was asked for.
	Text string

	// Places has the place of each link, in a document that has no Source: a PDF, or one after [Document.Detach].
	Places []Place
	// Source is the document as UTF-8. It may share memory with the input.
	Source       []byte
	decoding     encoding.Encoding // that made Source, if any did
	cursor       cursor
	ignoredLines []span
}

// A Name is a label, a term or the like, with the syntax of the links that use it.
type Name struct {
	Syntax       Syntax
	Name, Anchor string
}

// NamesFor yields what the document defines for the links of a syntax.
func (d *Document) NamesFor(syntax Syntax) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, n := range d.Names {
			if n.Syntax == syntax && !yield(n.Name) {
				return
			}
		}
	}
}

// Options say how to read a document.
type Options struct {
	// ContentType is the Content-Type header, which may name an encoding.
	ContentType string
	Reading
	// Text asks for [Document.Text].
	Text bool
}

// Reading has the settings that depend on who renders a source.
type Reading struct {
	Slugs    SlugStyle
	Features Features
	// Parsed, if set, is the document itself, which the caller has had parsed before.
	Parsed *Document
}

var (
	// ErrBinary is the error for a file that is not text.
	ErrBinary = errors.New("it is binary data, not text")
	// ErrOther is the error for a file that is well, but not of the format, such as XML that is no sitemap or feed.
	ErrOther = errors.New("it is not a document with links")
)

// A refusal is the panic with which a limit stops a parser that has no other way out.
type refusal string

// Parse reads a document of a known format. The error is in plain words. With
// an error, the document has what came before the fault, or is nil.
func Parse(format Format, data []byte, options Options) (d *Document, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			d, err = nil, errors.New(string(cause))
		default: // a parser's bug must cost one document, not the run
			d, err = nil, errors.New("it is damaged in a way that cannot be parsed")
		}
	}()
	if options.Parsed != nil {
		return new(*options.Parsed), nil
	}
	d = &Document{Format: format, Source: data, Features: options.Features}
	if !format.Is(Paged) {
		if err = d.decode(options.ContentType); err != nil && format.Is(Undecided|Linkless) {
			return nil, ErrOther
		} else if err != nil {
			return nil, err
		}
	}
	if !format.Is(Markup) {
		d.Length = countLineEnds(d.Source, 0, len(d.Source)) + 1
		if bytes.HasSuffix(d.Source, []byte("\n")) {
			d.Length--
		}
	}
	if err = d.parseWithPasses(options); err != nil && len(d.Links) == 0 {
		return nil, err
	}
	d.markIgnored()
	return d, err
}

// FrontMatter returns the block of settings at the start of the source, with its fences, or nothing.
func (d *Document) FrontMatter() []byte { return d.Source[:frontMatterLength(d.Source)] }

// Checksum tells one version of the source from another.
func (d *Document) Checksum() uint32 { return crc32.ChecksumIEEE(d.Source) }

// faultAt returns the error for a fault at an offset.
func (d *Document) faultAt(offset int, fault string) error {
	line, _ := d.positionAt(min(offset, len(d.Source)))
	return fmt.Errorf("%s on line %d", fault, line)
}
