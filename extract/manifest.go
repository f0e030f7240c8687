package extract

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// manifestLinks has the members of a web app manifest that lead somewhere, and
// the keys that hold a URL in them.
var manifestLinks = map[[2]string]bool{
	{"start_url", "start_url"}: true, {"icons", "src"}: true, {"screenshots", "src"}: true,
	{"shortcuts", "url"}: true, {"shortcuts", "src"}: true, {"related_applications", "url"}: true,
}

func parseManifest(d *Document, _ Options) error {
	decoder := json.NewDecoder(bytes.NewReader(d.Source))
	var member, key string
	for depth := 0; ; {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		} else if err != nil {
			return d.faultAt(skip(d.Source, start, space|comma), "it is not valid JSON")
		}
		end := int(decoder.InputOffset())
		text, isString := token.(string)
		switch next := skip(d.Source, end, space); {
		case token == json.Delim('{'):
			depth++
		case token == json.Delim('}'):
			depth--
		case isString && next < len(d.Source) && d.Source[next] == ':':
			if key = text; depth == 1 {
				member = text
			}
		case text != "" && manifestLinks[[2]string{member, key}]:
			start += bytes.IndexByte(d.Source[start:end], '"')
			d.Links = append(d.Links, newLink(text, span{start + 1, end - 1}, Other))
		}
	}
}
