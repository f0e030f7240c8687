package extract

import (
	"bytes"
	"errors"
)

// Past these limits, goldmark's time or memory grows faster than the text.
const (
	maxMarkdownSize = 32 << 20
	maxUnclosed     = 10_000
	maxCellsPerByte = 16
)

// limitMarkdown looks at what can be told before parsing.
func limitMarkdown(d *Document) error {
	if len(d.Source) > maxMarkdownSize {
		return errors.New("it is larger than the limit of 32 MiB for Markdown")
	}
	offset := 0
	for line := range bytes.Lines(d.Source) {
		if len(line) > 2*maxDepth {
			marks := line[:len(line)-len(bytes.TrimLeft(line, " \t>-+*"))]
			if bytes.Count(marks, []byte(" "))+bytes.Count(marks, []byte(">")) > 2*maxDepth && len(bytes.TrimSpace(line[len(marks):])) > 0 {
				return d.faultAt(offset, "its lists or quotes nest deeper than the limit of 512")
			}
		}
		offset += len(line)
	}
	return nil
}

func limitParagraph(source []byte, lines int) {
	if len(source) < maxDepth {
		return
	}
	if bytes.Count(source, []byte("["))-bytes.Count(source, []byte("]")) > maxUnclosed {
		panic(refusal("a paragraph has more than the limit of 10,000 unclosed brackets"))
	}
	if bytes.Contains(source, bytes.Repeat([]byte("`"), maxDepth)) {
		panic(refusal("a paragraph has more than the limit of 511 backticks in a row"))
	}
	// The table parser pads short rows.
	for row := range bytes.Lines(source) {
		if len(bytes.TrimLeft(row, "|-:> \t\r\n")) == 0 && bytes.Count(row, []byte("|"))*lines > maxCellsPerByte*len(source) {
			panic(refusal("a table has more than the limit of 16 cells for each of its bytes"))
		}
	}
}
