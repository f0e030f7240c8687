package extract

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

// A vocabulary says where one kind of XML keeps its links, by local names.
type vocabulary struct {
	format     Format
	elements   []string          // whose text is a link
	attributes map[string]string // by element
}

var (
	sitemapVocabulary = &vocabulary{Sitemap, []string{"loc", "content_loc", "player_loc", "thumbnail_loc"}, map[string]string{"link": "href"}}
	rssVocabulary     = &vocabulary{Feed, []string{"link", "url", "comments", "guid"}, map[string]string{
		"link": "href", "image": "href", "enclosure": "url", "content": "url", "thumbnail": "url", "source": "url",
	}}
	atomVocabulary = &vocabulary{Feed, []string{"icon", "logo", "uri"}, map[string]string{"link": "href", "content": "src", "thumbnail": "url"}}

	vocabularies = map[string]*vocabulary{
		"urlset": sitemapVocabulary, "sitemapindex": sitemapVocabulary, "rss": rssVocabulary, "RDF": rssVocabulary, "feed": atomVocabulary,
	}
)

// parseSitemap reads either form of the sitemap protocol: XML, or one URL a line.
func parseSitemap(d *Document, options Options) error {
	if text := bytes.TrimSpace(d.Source); bytes.HasPrefix(text, []byte("<")) {
		return parseXML(d, options)
	}
	err := parseURLList(d, options)
	if len(d.Links) == 0 || !uriresolve.URL(strings.ToLower(d.Links[0].Href)).IsHTTP() {
		d.Links = nil
		return ErrOther
	}
	return err
}

var errTooDeep = errors.New("its elements nest deeper than the limit of 512")

type xmlReader struct {
	*Document
	*xml.Decoder
	*vocabulary
	isIndex bool
	depth   int
	rebased int // the depth of an inner element with its own xml:base, or 0
}

func parseXML(d *Document, _ Options) error {
	r := xmlReader{Document: d, Decoder: xml.NewDecoder(bytes.NewReader(d.Source))}
	r.Entity = xml.HTMLEntity // feeds use them, and readers accept them
	r.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		start := int(r.InputOffset())
		token, err := r.Token()
		switch token := token.(type) {
		case xml.Comment:
			d.comment(span{start, int(r.InputOffset())})
		case xml.StartElement:
			err = r.element(token, start)
		case xml.EndElement:
			r.leave()
		}
		switch {
		case err == nil:
		case errors.Is(err, ErrOther), r.vocabulary == nil && (d.Format == XML || errors.Is(err, io.EOF)):
			return ErrOther
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errTooDeep):
			return err
		default:
			return d.faultAt(int(r.InputOffset()), "it is not well-formed XML")
		}
	}
}

func (r *xmlReader) leave() {
	if r.depth--; r.depth < r.rebased {
		r.rebased = 0
	}
}

func attributeOf(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

func (r *xmlReader) element(e xml.StartElement, start int) error {
	name, end := e.Name.Local, int(r.InputOffset())
	if r.depth++; r.depth > maxDepth {
		return errTooDeep
	}
	if r.vocabulary == nil {
		if r.vocabulary = vocabularies[name]; r.vocabulary == nil || name == "RDF" && !bytes.Contains(r.Source[start:end], []byte("purl.org/rss")) {
			return ErrOther
		}
		r.Format, r.Base, r.isIndex = r.format, attributeOf(e, "base"), name == "sitemapindex"
	} else if r.rebased == 0 && attributeOf(e, "base") != "" {
		r.rebased = r.depth
	}
	if value := []byte(attributeOf(e, r.attributes[name])); len(value) > 0 {
		if attributeOf(e, "rel") != "hub" { // that one takes a POST
			at, part := locate(r.Source[start:end], attribute{[]byte(r.attributes[name]), value}), trim(value, span{0, len(value)})
			r.add(string(value), at.inSource(part).after(start))
		}
		return nil
	}
	// Extensions reuse these names for other things, as WordPress counts in <slash:comments>.
	isExtension := name == "comments" && e.Name.Space != ""
	if !slices.Contains(r.elements, name) || isExtension || name == "guid" && strings.EqualFold(attributeOf(e, "isPermaLink"), "false") {
		return nil
	}
	before := len(r.Links)
	err := r.text(end)
	if name == "guid" && len(r.Links) > before && !uriresolve.URL(r.Links[before].Href).IsHTTP() {
		r.Links = r.Links[:before] // many feeds have a plain id there, and do not say so
	}
	return err
}

// text takes the text of the current element as a link, unless elements are in it.
func (r *xmlReader) text(start int) error {
	var value []byte
	for {
		end := int(r.InputOffset())
		token, err := r.Token()
		switch token := token.(type) {
		case xml.CharData:
			value = append(value, token...)
		case xml.StartElement:
			return r.element(token, end)
		case xml.EndElement:
			at := trim(r.Source, span{start, end})
			if raw := r.Source[at.start:at.end]; bytes.HasPrefix(raw, []byte("<![CDATA[")) && bytes.HasSuffix(raw, []byte("]]>")) {
				at = trim(r.Source, span{at.start + len("<![CDATA["), at.end - len("]]>")})
			}
			r.add(string(value), at)
			r.leave()
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (r *xmlReader) add(href string, at span) {
	// A document has one base here, so a relative link under another is left.
	if href = strings.TrimSpace(href); href == "" || r.rebased > 0 && uriresolve.SchemeOf(href) == "" {
		return
	}
	l := newLink(href, at, Other)
	if r.isIndex {
		l.As = Sitemap
	}
	r.Links = append(r.Links, l)
}
