package extract

import (
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/internal/words"
)

// These are common extensions that tell what a target is before it is fetched.
const (
	binaryExtensions words.List = `.avif .bz2 .deb .dmg .doc .eot .epub .exe .gif .gz .ico .iso .jar .jpeg .jpg .mov .mp3 .mp4
		.msi .ogg .otf .pdf .png .rpm .tar .tgz .ttf .wasm .wav .webm .webp .woff .woff2 .xz .zip`
	textExtensions words.List = ".css .csv .js .json .map .mjs .svg .txt .webmanifest .xml"
)

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// IsBinaryName reports whether a path is that of a file which is no text.
func IsBinaryName(name string) bool {
	extension := extensionOf(name)
	return binaryExtensions.Has(extension) || slices.Contains(officeExtensions, extension)
}

// MayBePage reports whether a path could be that of a page, before it is fetched.
func MayBePage(name string) bool {
	return !IsBinaryName(name) && !textExtensions.Has(extensionOf(name))
}

// PageStem returns a path without its extension, if that is a page's.
func PageStem(name string) string {
	if FormatOfName(name).Is(Page) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// IsIndexName reports whether a path ends in a name that some host or generator takes for its folder's own page.
func IsIndexName(name string) bool {
	return words.List("index _index readme").Has(strings.ToLower(PageStem(name[strings.LastIndexByte(name, '/')+1:])))
}

// FormatOfStart returns what to take a start URL for, beside what its answer says. A list of URLs is a sitemap in its text form.
func FormatOfStart(name string) Format {
	if extensionOf(name) == ".txt" {
		return Sitemap
	}
	return Unknown
}
