package extract

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxUnzipped is above the 50 MB that the sitemap protocol allows.
const maxUnzipped = 64 << 20

// declaration matches where XML and CSS name their encoding, as HTML does in <meta>.
var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:<\?xml [^>]*encoding=|@charset )["']([\w.:-]+)`)
})

var metaCharset = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=[^>]*>`) })

// decode turns the source into UTF-8 with no byte order mark.
func (d *Document) decode(contentType string) (err error) {
	data := d.Source
	if d.Format == Sitemap && bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		if data, err = unzip(data); err != nil {
			return err
		}
	}
	if !utf8.Valid(data) {
		if m := declaration().FindSubmatch(data[:min(len(data), 1024)]); m != nil && !strings.Contains(contentType, "charset") {
			contentType = "text/plain; charset=" + string(m[1])
		}
		enc, name, isCertain := charset.DetermineEncoding(data, contentType)
		if at := metaCharset().FindIndex(data); !isCertain && at != nil && at[1] > 1000 {
			// The library looks at 1,024 bytes. A browser that meets the tag later starts over.
			enc, name, _ = charset.DetermineEncoding(data[at[0]:], contentType)
		}
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return errors.New("it is not valid " + name)
		}
		if d.decoding = enc; name != "utf-8" {
			d.Encoding = name
		}
	}
	// Browsers take a stray NUL in their stride, but no text has many.
	if head := data[:min(len(data), 4096)]; bytes.Count(head, []byte{0}) > min(len(head)/50+1, 4) {
		return ErrBinary
	}
	d.Source = bytes.TrimPrefix(data, []byte("\ufeff"))
	return nil
}

// Lines returns a file that a person saved as UTF-8, with "\n" for each kind of line end.
func Lines(data []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(UTF8(data)))
}

// UTF8 returns a file that a person saved as UTF-8 with no byte order mark, whatever its mark says that it is.
func UTF8(data []byte) []byte {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad bytes are replaced, and no error
	return data
}

func unzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, maxUnzipped+1))
	}
	switch {
	case err != nil:
		return nil, errors.New("its gzip compression is corrupt")
	case len(data) > maxUnzipped:
		return nil, errors.New("it unpacks to more than the limit of 64 MiB")
	}
	return data, nil
}
