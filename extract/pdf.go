package extract

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// maxPDFTime bounds the library's attempts to repair a file.
const maxPDFTime = 20 * time.Second

var errDamagedPDF = errors.New("the PDF is damaged")

type pdfReader struct {
	*Document
	table   *model.XRefTable
	visited map[types.IndirectRef]bool
}

// parsePDF takes the URI actions of link annotations (ISO 32000-1 §12.6.4.7).
func parsePDF(d *Document, _ Options) error {
	config := model.NewStatelessConfiguration()
	config.ValidationMode = model.ValidationRelaxed
	config.Limits.MaxDecodeBytes, config.Limits.MaxStreamBytes = maxUnzipped, int64(len(d.Source))+1
	ctx, cancel := context.WithTimeout(context.Background(), maxPDFTime)
	defer cancel()
	file, err := pdfcpu.Read(ctx, bytes.NewReader(d.Source), config)
	switch {
	case err == nil:
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("the PDF takes longer than the limit of 20s to read")
	case bytes.Contains(d.Source, []byte("/Encrypt")):
		return errors.New("the PDF is encrypted")
	default:
		return errDamagedPDF
	}
	r := pdfReader{d, file.XRefTable, map[types.IndirectRef]bool{}}
	catalog, err := file.Catalog()
	if err != nil {
		return errDamagedPDF
	}
	d.Base, d.Length, d.Source = r.text(r.dict(catalog["URI"])["Base"]), 0, nil
	if !r.walk(catalog["Pages"], 0) || d.Length == 0 {
		return errDamagedPDF
	}
	return nil
}

// An entry of the wrong type counts as absent, as it does in viewers.

func (r *pdfReader) dict(o types.Object) types.Dict {
	d, _ := r.table.DereferenceDict(o)
	return d
}

func (r *pdfReader) array(o types.Object) types.Array {
	a, _ := r.table.DereferenceArray(o)
	return a
}

func (r *pdfReader) text(o types.Object) string {
	s, _ := r.table.DereferenceText(o)
	return strings.Trim(s, " \r\n\x00")
}

// walk goes through the page tree in order, and reports whether it is whole.
func (r *pdfReader) walk(o types.Object, depth int) bool {
	if ref, ok := o.(types.IndirectRef); ok {
		if r.visited[ref] {
			return false
		}
		r.visited[ref] = true
	}
	node := r.dict(o)
	if node == nil || depth > maxDepth {
		return false
	}
	if node["Kids"] != nil {
		for _, kid := range r.array(node["Kids"]) {
			if !r.walk(kid, depth+1) {
				return false
			}
		}
		return true
	}
	r.Length++
	previous := ""
	for _, annotation := range r.array(node["Annots"]) {
		// A link that wraps has an annotation for each line.
		if uri := r.text(r.dict(r.dict(annotation)["A"])["URI"]); uri != "" && uri != previous {
			r.Links, previous = append(r.Links, Link{Href: uri}), uri
			r.Places = append(r.Places, Place{Line: r.Length})
		}
	}
	return true
}
