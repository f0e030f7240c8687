package extract

import (
	"path"
	"slices"
	"strings"
)

// Format is a kind of document.
type Format uint8

// The formats.
const (
	Unknown Format = iota // not a document
	HTML
	XHTML
	SVG
	Markdown
	CSS
	XML // parses as a Sitemap or a Feed, or else is no document
	Sitemap
	Feed
	Manifest
	PDF
	PlainText // with bare URLs in it
	URLList   // one URL a line
	Code      // with no links, and lines to point to
)

var formats = [...]struct {
	extensions []string
	mediaTypes []string
	parse      func(*Document, Options) error
}{
	HTML:      {[]string{".html", ".htm", ".shtml"}, []string{"text/html"}, parseHTML},
	XHTML:     {[]string{".xhtml"}, []string{"application/xhtml+xml"}, parseHTML},
	SVG:       {[]string{".svg"}, []string{"image/svg+xml"}, parseHTML},
	Markdown:  {[]string{".md", ".markdown", ".mdown", ".mkd"}, []string{"text/markdown", "text/x-markdown"}, parseMarkdown},
	CSS:       {[]string{".css"}, []string{"text/css"}, parseCSS},
	XML:       {[]string{".xml"}, []string{"application/xml", "text/xml"}, parseXML},
	Sitemap:   {nil, nil, parseSitemap},
	Feed:      {[]string{".rss", ".atom"}, []string{"application/rss+xml", "application/atom+xml"}, parseXML},
	Manifest:  {[]string{".webmanifest"}, []string{"application/manifest+json"}, parseManifest},
	PDF:       {[]string{".pdf"}, []string{"application/pdf"}, parsePDF},
	PlainText: {nil, nil, parsePlainText},
	URLList:   {nil, nil, parseURLList},
	Code:      {nil, nil, func(*Document, Options) error { return nil }},
}

// FormatOfName returns the format that the name in a slash-separated path stands for.
func FormatOfName(name string) Format {
	name = strings.ToLower(name[strings.LastIndexByte(name, '/')+1:])
	extension := path.Ext(name)
	if strings.HasPrefix(name, "sitemap") && (extension == ".xml" || extension == ".txt" || strings.HasSuffix(name, ".xml.gz")) {
		return Sitemap
	}
	for f := range formats {
		if slices.Contains(formats[f].extensions, extension) {
			return Format(f)
		}
	}
	return Unknown
}

// FormatOfType returns the format that a media type, in lower case and without parameters, stands for.
func FormatOfType(mediaType string) Format {
	for f := range formats {
		if slices.Contains(formats[f].mediaTypes, mediaType) {
			return Format(f)
		}
	}
	return Unknown
}

// IsHTML reports whether the format is a web page.
func (f Format) IsHTML() bool { return f == HTML || f == XHTML }

// IsMarkup reports whether the format has elements with ids.
func (f Format) IsMarkup() bool { return f.IsHTML() || f == SVG }
