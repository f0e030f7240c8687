package crawl_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
)

func TestALateMetaCharset(t *testing.T) {
	page := "<!--" + strings.Repeat("x", 2000) + "--><meta charset=iso-8859-2>" + Links("l\xb1d.html", "gone.html")
	expect(t, run(t, crawl.Options{}, Folder(t, map[string]string{"index.html": page, "ląd.html": ""})), "broken:not-found gone.html")
}

func TestRedirectsInUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		rules, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("/old /new.html 302\r\n")
		equal(t, "error", err, nil)
		site := Folder(t, map[string]string{"index.html": Links("/old", "/gone"), "new.html": "", "_redirects": rules})
		expect(t, run(t, crawl.Options{}, site), "broken:not-found /gone")
	}
}
