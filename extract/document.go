// Package extract finds the links and the anchors in a document, with their
// exact places. It does no I/O.
package extract

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// A Document is what one file or response holds for a link checker.
type Document struct {
	Format Format
	// Encoding names the character encoding, and is empty for UTF-8.
	Encoding string
	// Base is the document's own base address as written, if it has one.
	Base    string
	Links   []Link
	Anchors Anchors
	// Title and Heading are the markup of the title and of the first <h1>; see [Text].
	Title, Heading []byte
	// Scripted is true if a script may add anchors.
	Scripted bool

	// Source is the document as UTF-8. It may share memory with the input.
	Source []byte
	cursor cursor
}

// A Link is one reference to a URL.
type Link struct {
	// Href is the link as written, less the document's own escapes.
	Href string
	// Start and End are the link's byte offsets in the source.
	Start, End int32
	Kind       Kind

	// The link text is label, or else the markup at textStart.
	textStart int32
	label     string
}

// Kind says what a browser does with a link.
type Kind uint8

// The kinds of link.
const (
	Get     Kind = iota // follows it or loads it
	Post                // sends data to it
	Refresh             // leaves the page for it at once
)

// Options say how to read a document.
type Options struct {
	// ContentType is the Content-Type header, which may name an encoding.
	ContentType string
}

// ErrBinary is the error for a file that is not text.
var ErrBinary = errors.New("it is binary data, not text")

// Parse reads a document of a known format. The error is in plain words.
func Parse(format Format, data []byte, options Options) (*Document, error) {
	d := &Document{Format: format}
	if err := d.decode(data, options.ContentType); err != nil {
		return nil, err
	}
	if err := formats[format].parse(d, options); err != nil {
		return nil, err
	}
	return d, nil
}

const byteOrderMark = "\ufeff"

func (d *Document) decode(data []byte, contentType string) (err error) {
	if !utf8.Valid(data) {
		enc, name, _ := charset.DetermineEncoding(data, contentType)
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return errors.New("it is not valid " + name)
		}
		if name != "utf-8" {
			d.Encoding = name
		}
	}
	// Browsers take a stray NUL in their stride, but no text has many.
	if head := data[:min(len(data), 4096)]; bytes.Count(head, []byte{0}) > min(len(head)/50, 4) {
		return ErrBinary
	}
	d.Source = bytes.TrimPrefix(data, []byte(byteOrderMark))
	return nil
}
