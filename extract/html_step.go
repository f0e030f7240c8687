package extract

import (
	"bytes"
	"io"

	"golang.org/x/net/html/atom"
)

// This file is the fast path. The tokenizer reads byte by byte and allocates
// for each attribute, yet most of a site is text, end tags, and start tags that
// it has read before. Between tokens, step passes over those. It parses no
// tag itself, and FuzzHTML shows that it changes no result.

// A feeder gives the tokenizer the source up to one ">" at a time, so that
// after most tokens it holds nothing and the source can move on without it.
type feeder struct {
	source []byte
	offset int
}

func (f *feeder) Read(p []byte) (int, error) {
	rest := f.source[f.offset:]
	if len(rest) == 0 {
		return 0, io.EOF
	}
	rest = rest[:min(len(rest), len(p))]
	if i := bytes.IndexByte(rest, '>'); i >= 0 {
		rest = rest[:i+1]
	}
	f.offset += len(rest)
	return copy(p, rest), nil
}

// step moves the input to the next markup that needs the tokenizer.
func (p *htmlParser) step() {
	source, at := p.input.source, p.input.offset
	for {
		i := bytes.IndexByte(source[at:], '<')
		if i < 0 {
			p.input.offset = len(source)
			return
		}
		at += i
		n := p.stepOver(source[at:], at)
		if n == 0 {
			p.input.offset = at
			return
		}
		at += n
	}
}

// stepOver handles the tag that rest starts with and returns its length, or 0
// if the tokenizer has to.
func (p *htmlParser) stepOver(rest []byte, at int) int {
	if len(rest) > 2 && rest[1] == '/' {
		end := 2
		for end < len(rest) && (rest[end]-'a' < 26 || end > 2 && rest[end]-'0' < 10) {
			end++
		}
		if end == len(rest) || rest[end] != '>' {
			return 0
		}
		if p.awaitsEndTag() {
			p.endTag(atom.Lookup(rest[2:end]))
		}
		return end + 1
	}
	n := bytes.IndexByte(rest[:min(len(rest), maxMemoTag)], '>') + 1
	t := p.memo.tags[string(rest[:n])]
	if t == nil {
		return 0
	}
	p.startTag(t, at, at+n)
	return n
}

// A tagMemo remembers what the tokenizer made of each start tag, by its bytes.
type tagMemo struct {
	tags map[string]*tag
}

const (
	maxMemoTag  = 1 << 10
	maxMemoTags = 1 << 14
)

func (m *tagMemo) add(raw []byte, t *tag) {
	if len(raw) > maxMemoTag {
		return
	}
	if m.tags == nil || len(m.tags) == maxMemoTags {
		m.tags = map[string]*tag{}
	}
	m.tags[string(raw)] = t
}
