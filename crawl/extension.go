package crawl

import (
	"path"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

// These are common extensions that tell what a target is before it is fetched.
var (
	binaryExtensions = strings.Fields(`.avif .bz2 .deb .dmg .doc .docx .eot .epub .exe .gif .gz .ico .iso .jar .jpeg .jpg .mov .mp3 .mp4
		.msi .ogg .otf .pdf .png .rpm .tar .tgz .ttf .wasm .wav .webm .webp .woff .woff2 .xlsx .xz .zip`)
	textExtensions = strings.Fields(".css .csv .js .json .map .mjs .svg .txt .webmanifest .xml")
)

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

func isBinaryName(name string) bool { return slices.Contains(binaryExtensions, extensionOf(name)) }

func mayBePage(u uriresolve.URL) bool {
	return !isBinaryName(u.Path()) && !slices.Contains(textExtensions, extensionOf(u.Path()))
}
