package extract

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"math"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	officeExtensions = strings.Fields(".docx .docm .xlsx .xlsm .pptx .pptm .ppsx .odt .ods .odp .odg")
	officeTypes      = []string{
		"application/vnd.openxmlformats-officedocument.wordprocessingml.document", "application/vnd.ms-word.document.macroenabled.12",
		"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "application/vnd.ms-excel.sheet.macroenabled.12",
		"application/vnd.openxmlformats-officedocument.presentationml.presentation", "application/vnd.ms-powerpoint.presentation.macroenabled.12",
		"application/vnd.openxmlformats-officedocument.presentationml.slideshow",
		"application/vnd.oasis.opendocument.text", "application/vnd.oasis.opendocument.spreadsheet",
		"application/vnd.oasis.opendocument.presentation", "application/vnd.oasis.opendocument.graphics",
	}
)

var (
	errDamagedOffice   = errors.New("the office file is damaged")
	errEncryptedOffice = errors.New("the office file is encrypted")
	errLargeOffice     = errors.New("the office file unpacks to more than the limit of 64 MiB")
)

// An officeReader reads a zip archive of XML parts.
type officeReader struct {
	*Document
	parts map[string]*zip.File
	// room is how many more bytes may be unpacked or taken as links.
	room int64
	// text gathers the words of the link with the index labelled, until the element at labelDepth ends.
	text                 []byte
	labelled, labelDepth int
	depth                int
}

// parseOffice reads Office Open XML (ECMA-376) and OpenDocument. Their links have no place, since pages come only with layout.
func parseOffice(d *Document, _ Options) error {
	data := d.Source
	d.Source, d.Places, d.Length = nil, []Place{}, math.MaxInt32 // any #page= may exist
	switch {
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")): // the container of both
		return errors.New("the office file is encrypted, or in the format of Office 2003")
	case !bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return ErrOther // such as the lock file ~$a.docx
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errDamagedOffice
	}
	r := officeReader{Document: d, parts: map[string]*zip.File{}, room: maxUnzipped}
	for _, part := range archive.File {
		r.parts[part.Name] = part
	}
	switch {
	case r.parts["[Content_Types].xml"] != nil:
		return r.readOpenXML()
	case r.parts["content.xml"] != nil, r.parts["encrypted-package"] != nil:
		return r.readOpenDocument()
	}
	return errDamagedOffice
}

// walk calls visit for each token of a part, if there is one of that name. It leaves out the elements called skipped.
func (r *officeReader) walk(name, skipped string, visit func(xml.Token)) error {
	part := r.parts[name]
	if part == nil {
		return nil
	}
	// The library fails a part that is longer than it says. Parts may overlap, so their packed size counts too.
	size := max(part.UncompressedSize64, part.CompressedSize64)
	if size > uint64(max(r.room, 0)) {
		return errLargeOffice
	}
	r.room -= int64(size)
	content, err := part.Open()
	if err != nil {
		return errDamagedOffice
	}
	defer content.Close()
	decoder := xml.NewDecoder(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for skipDepth := 0; r.room >= 0; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return errDamagedOffice
		}
		if e, ok := token.(xml.StartElement); ok {
			if r.depth++; r.depth > maxDepth {
				return errTooDeep
			} else if skipDepth == 0 && e.Name.Local == skipped {
				skipDepth = r.depth
			}
		}
		if skipDepth == 0 {
			visit(token)
		}
		if _, ok := token.(xml.EndElement); ok {
			if r.depth == skipDepth {
				skipDepth = 0
			}
			if r.depth == r.labelDepth {
				r.endLabel()
			}
			r.depth--
		}
	}
	return errLargeOffice
}

func (r *officeReader) endLabel() {
	if r.labelDepth > 0 {
		r.Places[r.labelled].Label = []byte(html.EscapeString(string(r.text)))
		r.text, r.labelDepth = r.text[:0], 0
	}
}

// add takes a link, unless it stays within the file. Its text is what is given to label before the current element ends.
func (r *officeReader) add(href string) {
	if href = strings.TrimSpace(href); href == "" || href[0] == '#' {
		return
	}
	r.room -= int64(len(href)) // a short reference can repeat a long address
	r.Links, r.Places = append(r.Links, Link{Href: href}), append(r.Places, Place{})
	if r.labelDepth == 0 {
		r.labelled, r.labelDepth = len(r.Links)-1, r.depth
	}
}

func (r *officeReader) label(text []byte) {
	if r.labelDepth > 0 {
		r.text = append(r.text, text[:min(len(text), maxLabel-len(r.text))]...)
	}
}

// hyperlinkCall matches a spreadsheet's function where its address is one whole string.
var hyperlinkCall = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bHYPERLINK\(\s*"([^"]*)"\s*[,;)]`) })

func (r *officeReader) addFromFormula(formula string) {
	for _, call := range hyperlinkCall().FindAllStringSubmatch(formula, -1) {
		if !strings.HasPrefix(call[1], "[") { // [Book]Sheet!A1 is no address
			r.add(call[1])
		}
	}
}
