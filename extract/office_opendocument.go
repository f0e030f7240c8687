package extract

import (
	"cmp"
	"encoding/xml"
	"strings"

	"github.com/linkvet/linkvet/uriresolve"
)

func (r *officeReader) readOpenDocument() error {
	isEncrypted := false
	err := r.walk("META-INF/manifest.xml", "", func(token xml.Token) {
		e, ok := token.(xml.StartElement)
		isEncrypted = isEncrypted || ok && e.Name.Local == "encryption-data"
	})
	if isEncrypted {
		return errEncryptedOffice
	}
	for _, name := range []string{"content.xml", "styles.xml"} { // headers and footers are among the styles
		if err == nil {
			err = r.walk(name, "tracked-changes", r.openDocumentToken)
		}
	}
	return err
}

func (r *officeReader) openDocumentToken(token xml.Token) {
	switch token := token.(type) {
	case xml.CharData:
		r.label(token)
	case xml.StartElement:
		switch token.Name.Local {
		case "a", "image", "event-listener":
			r.add(outsidePackage(attributeOf(token, "href")))
		case "table-cell":
			r.addFromFormula(attributeOf(token, "formula"))
		case "s", "tab", "line-break":
			r.label([]byte(" "))
		}
	}
}

// outsidePackage returns a reference as it is from the file, or "" if it leads to a part of it.
// The file counts as a folder, so its neighbour is ../name (OpenDocument 1.3, part 2, §3.7).
func outsidePackage(href string) string {
	if rest, ok := strings.CutPrefix(href, "../"); ok {
		return cmp.Or(rest, "./")
	}
	if strings.HasPrefix(href, "/") || uriresolve.SchemeOf(href) != "" {
		return href
	}
	return ""
}
