package extract

import (
	"bytes"
	"slices"
)

// Most start tags that are new differ from an earlier one only in their values,
// as <a href="a"> does from <a href="b">. Once the tokenizer has read a tag of
// a shape, the others need only their values cut out. FuzzHTML covers this too.

// A shape is what the tokenizer made of a tag, but for the values.
type shape struct {
	element     []byte
	names       [][]byte
	selfClosing bool
}

type shapeMemo struct {
	shapes map[string]*shape // by outline
	// outline is the last tag that was split, less its values.
	outline []byte
	values  [][]byte
}

const maxShapes = 1 << 10

// split cuts the values out of a tag, and reports whether the tokenizer would leave them as they are.
func (m *shapeMemo) split(raw []byte) bool {
	m.outline, m.values = m.outline[:0], m.values[:0]
	for {
		open := bytes.IndexByte(raw, '"') + 1
		if open == 0 {
			m.outline = append(m.outline, raw...)
			return true
		}
		end := seek(raw, open, quote|rewritten)
		if end == len(raw) || raw[end] != '"' {
			return false
		}
		m.outline, m.values, raw = append(m.outline, raw[:open]...), append(m.values, raw[open:end]), raw[end+1:]
	}
}

// read returns the tag, or nil if its shape is not known.
func (m *shapeMemo) read(r *tagReader, raw []byte) *tag {
	if !m.split(raw) {
		return nil
	}
	s := m.shapes[string(m.outline)]
	if s == nil {
		return nil
	}
	r.begin(raw, s.element, s.selfClosing)
	for i, name := range s.names {
		r.attributes = append(r.attributes, attribute{name, m.values[i]})
	}
	return r.finish()
}

// learn keeps the shape of the tag that r has just had from the tokenizer, if
// that tag is written in the one way that leaves no doubt where its values are.
func (m *shapeMemo) learn(r *tagReader) {
	if !m.split(r.raw) || len(m.values) != len(r.attributes) {
		return
	}
	s := &shape{element: bytes.Clone(r.element), selfClosing: r.selfClosing}
	plain := slices.Concat([]byte("<"), r.element)
	for _, a := range r.attributes {
		s.names, plain = append(s.names, bytes.Clone(a.name)), append(append(append(plain, ' '), a.name...), `="`...)
	}
	if end, ok := bytes.CutPrefix(m.outline, plain); !ok || string(bytes.TrimLeft(end, " /")) != ">" || bytes.Count(plain, []byte(`"`)) != len(s.names) {
		return
	}
	if len(m.shapes) == maxShapes || m.shapes == nil {
		m.shapes = map[string]*shape{}
	}
	m.shapes[string(m.outline)] = s
}
