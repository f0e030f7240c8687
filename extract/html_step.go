package extract

import (
	"bytes"
	"hash/maphash"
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
	ended  bool
}

func (f *feeder) Read(p []byte) (int, error) {
	rest := f.source[f.offset:]
	if f.ended = len(rest) == 0; f.ended {
		return 0, io.EOF
	}
	rest = rest[:min(len(rest), len(p))]
	if i := bytes.IndexByte(rest, '>'); i >= 0 {
		rest = rest[:i+1]
	}
	f.offset += len(rest)
	return copy(p, rest), nil
}

// step moves the input to the next markup that needs the tokenizer, and
// reports whether there is any.
func (p *htmlParser) step() bool {
	source, at := p.input.source, p.input.offset
	for {
		i := bytes.IndexByte(source[at:], '<')
		if i < 0 {
			return false
		}
		at += i
		n := p.stepOver(source[at:], at)
		if n == 0 {
			p.input.offset = at
			return true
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
		if end == 2 || end == len(rest) || rest[end] != '>' {
			return 0
		}
		if p.awaitsEndTag() {
			p.endTag(atom.Lookup(rest[2:end]))
		}
		return end + 1
	}
	n := bytes.IndexByte(rest[:min(len(rest), maxMemoTag)], '>') + 1
	t := p.memo.get(rest[:n])
	if t == nil {
		if t = p.shapes.read(&p.reader, rest[:n]); t == nil {
			return 0
		}
		p.memo.add(rest[:n], t)
	}
	p.startTag(t, at, at+n)
	return n
}

// A tagMemo remembers what the tokenizer made of recent start tags, by their
// bytes. A new tag takes the place, and the memory, of any that has the same hash.
type tagMemo [1 << 12]struct {
	hash uint64
	raw  []byte
	tag  tag
}

const maxMemoTag = 1 << 10

func (m *tagMemo) get(raw []byte) *tag {
	hash := maphash.Bytes(seed, raw)
	if slot := &m[hash%uint64(len(m))]; slot.hash == hash && bytes.Equal(slot.raw, raw) {
		return &slot.tag
	}
	return nil
}

func (m *tagMemo) add(raw []byte, t *tag) {
	if len(raw) <= maxMemoTag {
		hash := maphash.Bytes(seed, raw)
		slot := &m[hash%uint64(len(m))]
		links, anchors := append(slot.tag.links[:0], t.links...), append(slot.tag.anchors[:0], t.anchors...)
		slot.hash, slot.raw, slot.tag = hash, append(slot.raw[:0], raw...), *t
		slot.tag.links, slot.tag.anchors = links, anchors
	}
}
