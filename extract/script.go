package extract

import (
	"bytes"
	"strings"

	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/uriresolve"
)

// dataKind is what a <script> that does not run holds.
type dataKind uint8

const (
	noData dataKind = iota
	linkedData
	otherJSON
)

// linkedDataLinks are the properties of schema.org whose value a robot requests. Others, such as @id and @context, only name things.
const linkedDataLinks words.List = "url image logo photo thumbnailUrl contentUrl embedUrl downloadUrl installUrl screenshot sameAs item hasMap menu"

func (p *htmlParser) readLinkedData(at span) {
	// What came before a fault counts: robots are as lenient.
	_, _ = eachJSONString(p.doc.Source[at.start:at.end], func(_, key, text string, in span) {
		if linkedDataLinks.Has(key) && !strings.ContainsAny(text, "{ ") && (strings.HasPrefix(text, "/") || uriresolve.URL(text).IsHTTP()) {
			// A fragment here names a node of the graph.
			l := newLink(text, in.after(at.start), Other)
			if l.Signs = Whole; len(p.ignored) > 0 {
				l.Kind = Ignored
			}
			p.links = append(p.links, l)
		}
	})
}

// readEmbeddedAnchors takes the anchors of a document that a page holds as JSON and shows by script, as GitHub's do.
func (p *htmlParser) readEmbeddedAnchors(data []byte) {
	const start = `id=\"user-content-`
	for {
		i := bytes.Index(data, []byte(start))
		if i < 0 {
			return
		}
		var name []byte
		name, data, _ = bytes.Cut(data[i+len(`id=\"`):], []byte(`\"`))
		p.anchors.add(string(name))
	}
}
