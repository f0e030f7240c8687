package extract

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// These kinds are requested as [Get] is, and say what the page does with the answer.
const (
	Picture Kind = Ignored + 1 + iota
	StyleSheet
	Script
	Frame
	Media
	Canonical
	Hreflang
)

// kind returns what the element does with its own links.
func (r *tagReader) kind() Kind {
	switch r.name {
	case atom.Img:
		return Picture
	case atom.Script:
		if r.runs {
			return Script
		}
	case atom.Iframe, atom.Frame:
		return Frame
	case atom.Audio, atom.Video, atom.Track:
		return Media
	case atom.Source:
		if r.value("src") == "" {
			return Picture
		}
		return Media
	case atom.Link:
		switch rel := strings.ToLower(r.value("rel")); {
		case r.canonical:
			return Canonical
		case strings.Contains(rel, "stylesheet"):
			return StyleSheet
		case strings.Contains(rel, "alternate") && r.value("hreflang") != "":
			return Hreflang
		}
	}
	return Get
}
