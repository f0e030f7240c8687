package files

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"slices"
)

// An index has the names in a file that gitformat-index(5) describes.
type index struct {
	names []string
	// A split index adds to a shared one, whose hash it has, and has a bitmap of the entries that it deletes there.
	shared  string
	deleted []byte
}

var errIndex = errors.New("git's index is damaged, or of an unknown version")

const (
	statSize     = 40 // of the times, the mode and the like, which start an entry
	extendedFlag = 0x4000
	// maxName keeps memory linear, though version 4 lets each name repeat the one before.
	maxName = 4096
)

func parseIndex(data []byte, hashSize int) (x index, err error) {
	if len(data) < 12+hashSize || string(data[:4]) != "DIRC" {
		return x, errIndex
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	if version < 2 || version > 4 {
		return x, errIndex
	}
	data = data[12 : len(data)-hashSize]
	name := ""
	for range count {
		if name, data, err = cutEntry(data, version, hashSize, name); err != nil {
			return x, err
		}
		x.names = append(x.names, name)
	}
	for len(data) >= 8 {
		kind, size := string(data[:4]), binary.BigEndian.Uint32(data[4:])
		if data = data[8:]; uint64(size) > uint64(len(data)) {
			return x, errIndex
		}
		// A hash of zeros says that no shared index is needed.
		if kind == "link" && int(size) >= hashSize && len(bytes.Trim(data[:hashSize], "\x00")) > 0 {
			x.shared, x.deleted = hex.EncodeToString(data[:hashSize]), data[hashSize:size]
		}
		data = data[size:]
	}
	return x, nil
}

func cutEntry(data []byte, version uint32, hashSize int, previous string) (name string, rest []byte, err error) {
	start := statSize + hashSize + 2
	if len(data) > start && binary.BigEndian.Uint16(data[start-2:])&extendedFlag != 0 {
		start += 2
	}
	if len(data) <= start {
		return "", nil, errIndex
	}
	if version == 4 {
		// A number says how much of the name before to drop. Each further byte of it adds one before the shift.
		drop := int(data[start] & 0x7f)
		for start++; data[start-1] >= 0x80 && start < len(data) && drop <= maxName; start++ {
			drop = (drop+1)<<7 | int(data[start]&0x7f)
		}
		if drop > len(previous) {
			return "", nil, errIndex
		}
		name = previous[:len(previous)-drop]
	}
	length := bytes.IndexByte(data[start:], 0)
	end := start + length + 1
	if version < 4 {
		end = (end + 7) &^ 7
	}
	if length < 0 || len(name)+length > maxName || end > len(data) {
		return "", nil, errIndex
	}
	return name + string(data[start:start+length]), data[end:], nil
}

// withoutMarked drops the names whose bits are set in an EWAH bitmap. Its words come in groups:
// one that stands for a run of words of equal bits, and counts the literal words that follow it.
func withoutMarked(names []string, bitmap []byte) []string {
	if len(bitmap) < 8 {
		return names
	}
	words := bitmap[8:min(uint64(len(bitmap)), 8+8*uint64(binary.BigEndian.Uint32(bitmap[4:])))]
	rest, literals := names, uint64(0)
	mark := func(word uint64) {
		for bit := 0; bit < 64 && len(rest) > 0; bit, rest = bit+1, rest[1:] {
			if word>>bit&1 == 1 {
				rest[0] = ""
			}
		}
	}
	for ; len(words) >= 8; words = words[8:] {
		word := binary.BigEndian.Uint64(words)
		if literals > 0 {
			literals--
			mark(word)
			continue
		}
		for run := uint32(word >> 1); run > 0 && len(rest) > 0; run-- {
			mark(-(word & 1))
		}
		literals = word >> 33
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
