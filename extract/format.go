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
	URLList // one URL a line
)

var formats = [...]struct {
	extensions []string
	mediaTypes []string
	parse      func(*Document, Options) error
}{
	HTML:    {[]string{".html", ".htm", ".shtml"}, []string{"text/html"}, parseHTML},
	XHTML:   {[]string{".xhtml"}, []string{"application/xhtml+xml"}, parseHTML},
	SVG:     {[]string{".svg"}, []string{"image/svg+xml"}, parseHTML},
	URLList: {nil, []string{"text/uri-list"}, parseURLList},
}

// FormatOfName returns the format that a file name's extension stands for.
func FormatOfName(name string) Format {
	extension := strings.ToLower(path.Ext(name))
	for f := range formats {
		if slices.Contains(formats[f].extensions, extension) {
			return Format(f)
		}
	}
	return Unknown
}

// FormatOfType returns the format that a Content-Type header stands for.
func FormatOfType(contentType string) Format {
	mediaType, _, _ := strings.Cut(contentType, ";")
	mediaType = strings.ToLower(strings.TrimSpace(mediaType))
	for f := range formats {
		if slices.Contains(formats[f].mediaTypes, mediaType) {
			return Format(f)
		}
	}
	return Unknown
}

// IsHTML reports whether the format is a web page.
func (f Format) IsHTML() bool { return f == HTML || f == XHTML }
