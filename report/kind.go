package report

// A LinkKind says what a page uses a link for.
type LinkKind string

// The kinds.
const (
	Picture    LinkKind = "picture"
	StyleSheet LinkKind = "style-sheet"
	Script     LinkKind = "script"
	Frame      LinkKind = "frame"
	Media      LinkKind = "media"
	Font       LinkKind = "font"
	Canonical  LinkKind = "canonical"
	Hreflang   LinkKind = "hreflang"
)
