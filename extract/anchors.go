package extract

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"strings"
)

// Anchors is the set of names that a fragment can point to. A run keeps the
// anchors of every page, so the set is one string, indexed only when a large
// one is searched. It is not safe for concurrent use.
type Anchors struct {
	// Names holds each name followed by a NUL, which no name can contain.
	Names string
	index *anchorIndex
}

// An anchorIndex is an open-addressed hash table of offsets into Names, plus one.
type anchorIndex []uint32

var seed = maphash.MakeSeed()

// anyCase marks the lower-case copy of a name that matches in any case.
const anyCase = "\x01"

// HasInAnyCase reports whether name is that of an <a name> in a page with no doctype, where browsers ignore its case.
func (a *Anchors) HasInAnyCase(name string) bool { return a.Has(anyCase + strings.ToLower(name)) }

// All yields each name, in the order of the document.
func (a *Anchors) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range a.entries() {
			if !strings.HasPrefix(name, anyCase) && !yield(name) {
				return
			}
		}
	}
}

func (a *Anchors) entries() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := a.Names; rest != ""; {
			end := strings.IndexByte(rest, 0)
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end+1:]
		}
	}
}

// Has reports whether name is in the set.
func (a *Anchors) Has(name string) bool {
	if len(a.Names) <= 64 {
		for have := range a.entries() {
			if have == name {
				return true
			}
		}
		return false
	}
	if a.index == nil {
		index := make(anchorIndex, 1<<bits.Len(uint(strings.Count(a.Names, "\x00")*3/2)))
		a.index = &index
		offset := 1
		for have := range a.entries() {
			*a.slot(have) = uint32(offset)
			offset += len(have) + 1
		}
	}
	return strings.IndexByte(name, 0) < 0 && *a.slot(name) != 0
}

// slot returns the place in the index that has name, or else would.
func (a *Anchors) slot(name string) *uint32 {
	index := *a.index
	for i := maphash.String(seed, name); ; i++ {
		slot := &index[i&uint64(len(index)-1)]
		if *slot == 0 {
			return slot
		}
		if rest, ok := strings.CutPrefix(a.Names[*slot-1:], name); ok && rest[0] == 0 {
			return slot
		}
	}
}

// anchorList gathers the names of an Anchors.
type anchorList []byte

func (l *anchorList) add(name string) { *l = append(append(*l, name...), 0) }

func (l anchorList) anchors() Anchors { return Anchors{Names: string(l)} }
