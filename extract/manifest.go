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
	offset, err := eachJSONString(d.Source, func(member, key, text string, at span) {
		if manifestLinks[[2]string{member, key}] {
			d.Links = append(d.Links, newLink(text, at, Other))
		}
	})
	if err != nil {
		return d.faultAt(offset, "it is not valid JSON")
	}
	return nil
}

// eachJSONString visits the values that are strings and not empty, with the last key at the top level
// and the last key at all. With an error, it returns the offset of the fault.
func eachJSONString(source []byte, visit func(member, key, text string, at span)) (offset int, err error) {
	decoder := json.NewDecoder(bytes.NewReader(source))
	var member, key string
	for depth := 0; ; {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && depth == 0 {
			return 0, nil
		} else if err != nil {
			return skip(source, start, space|comma), err
		}
		end := int(decoder.InputOffset())
		text, isString := token.(string)
		switch next := skip(source, end, space); {
		case token == json.Delim('{'):
			depth++
		case token == json.Delim('}'):
			depth, key = depth-1, ""
		case isString && next < len(source) && source[next] == ':':
			if key = text; depth == 1 {
				member = text
			}
		case text != "":
			visit(member, key, text, span{start + bytes.IndexByte(source[start:end], '"') + 1, end - 1})
		}
	}
}
