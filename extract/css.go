package extract

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

func parseCSS(d *Document, _ Options) error {
	d.Links = cssLinks(d.Source, 0, d.comment)
	return nil
}

// mayHaveURL spares most style attributes and elements the lexer.
func mayHaveURL(source []byte) bool {
	for i, c := range source {
		if c == '@' && i+1 < len(source) && source[i+1]|0x20 == 'i' ||
			c == '(' && i >= 3 && (bytes.EqualFold(source[i-3:i], []byte("url")) || bytes.EqualFold(source[i-3:i], []byte("set"))) {
			return true
		}
	}
	return false
}

// cssLinks finds url(), @import and image-set() in CSS that starts at offset.
func cssLinks(source []byte, offset int, comment func(span)) (links []Link) {
	// The lexer writes past the end of its input, unless there is no room.
	lexer := css.NewLexer(parse.NewInputBytes(slices.Clip(source)))
	var (
		rule     string // the at-rule whose prelude this is
		inFont   bool
		signs    = Loaded // of a link in this declaration
		imageSet []bool   // for each open parenthesis, whether it is that of image-set()
	)
	for {
		kind, token := lexer.Next()
		at := span{0, len(token)}
		switch kind {
		case css.ErrorToken:
			return links
		case css.CommentToken:
			comment(span{offset, offset + len(token)})
		case css.AtKeywordToken:
			rule = strings.ToLower(string(token))
		case css.LeftBraceToken, css.RightBraceToken, css.SemicolonToken:
			inFont = rule == "@font-face" || inFont && kind == css.SemicolonToken
			rule, imageSet, signs = "", imageSet[:0], Loaded
		case css.IdentToken:
			// A background is a picture, while the fragment of a filter or a mask names an element.
			if bytes.EqualFold(token, []byte("background")) || bytes.EqualFold(token, []byte("background-image")) {
				signs |= Whole
			}
		case css.FunctionToken, css.LeftParenthesisToken:
			imageSet = append(imageSet, bytes.HasSuffix(bytes.ToLower(token), []byte("image-set(")))
		case css.RightParenthesisToken:
			imageSet = imageSet[:max(len(imageSet)-1, 0)]
		case css.URLToken:
			at = trim(token, span{bytes.IndexByte(token, '(') + 1, len(bytes.TrimSuffix(token, []byte(")")))})
		}
		// In the prelude of any other rule, such as @namespace or @supports, nothing is loaded.
		isLink := kind == css.URLToken && rule == "" || kind == css.StringToken && len(imageSet) > 0 && imageSet[len(imageSet)-1] && rule == "" ||
			(kind == css.URLToken || kind == css.StringToken) && rule == "@import" && len(imageSet) == 0
		if at = trim(token, unquote(token, at)); isLink && at.start < at.end && token[at.start] != '#' {
			l := newLink(unescapeCSS(token[at.start:at.end]), span{offset + at.start, offset + at.end}, CSSValue)
			if l.Signs = signs; inFont {
				l.Kind = Font
			}
			links = append(links, l)
		}
		offset += len(token)
	}
}

func unquote(text []byte, s span) span {
	if s.end-s.start >= 2 && (text[s.start] == '"' || text[s.start] == '\'') && text[s.end-1] == text[s.start] {
		return span{s.start + 1, s.end - 1}
	}
	return s
}

// unescapeCSS follows CSS Syntax §4.3.7.
func unescapeCSS(raw []byte) string {
	var b strings.Builder
	for {
		before, after, found := bytes.Cut(raw, []byte(`\`))
		if b.Write(before); !found || len(after) == 0 {
			return b.String()
		}
		head := after[:min(len(after), 6)]
		digits := len(head) - len(bytes.TrimLeft(head, "0123456789abcdefABCDEF"))
		raw = after[digits:]
		switch {
		case digits > 0:
			code, _ := strconv.ParseInt(string(after[:digits]), 16, 32)
			b.WriteRune(rune(code))
			if len(raw) == 0 || !isSpace(raw[0]) {
				continue
			}
		case classes[raw[0]]&lineEnd == 0:
			b.WriteByte(raw[0])
		}
		raw = raw[1:]
		if after[digits] == '\r' {
			raw = bytes.TrimPrefix(raw, []byte("\n"))
		}
	}
}
