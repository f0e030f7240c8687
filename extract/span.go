package extract

// A span is a range of byte offsets.
type span struct{ start, end int }

func (s span) after(offset int) span { return span{offset + s.start, offset + s.end} }

// A class is a set of the bytes that the formats give a meaning.
type class uint16

const (
	space class = 1 << iota
	comma
	semicolon
	slash
	equals
	tagEnd
	numeral
	lineEnd
	quote
	rewritten // by the HTML tokenizer, in a value
)

var classes = [256]class{
	' ': space, '\t': space, '\n': space | lineEnd, '\f': space, '\r': space | lineEnd | rewritten,
	'"': quote, '&': rewritten, 0: rewritten, ',': comma, ';': semicolon, '/': slash, '=': equals, '>': tagEnd,
	'.': numeral, '0': numeral, '1': numeral, '2': numeral, '3': numeral, '4': numeral,
	'5': numeral, '6': numeral, '7': numeral, '8': numeral, '9': numeral,
}

func isSpace(c byte) bool { return classes[c]&space != 0 }

// skip returns the first offset from i whose byte is not in set.
func skip(text []byte, i int, set class) int {
	for i < len(text) && classes[text[i]]&set != 0 {
		i++
	}
	return i
}

// seek returns the first offset from i whose byte is in set.
func seek(text []byte, i int, set class) int {
	for i < len(text) && classes[text[i]]&set == 0 {
		i++
	}
	return i
}

func trim(text []byte, s span) span {
	for s.start < s.end && isSpace(text[s.start]) {
		s.start++
	}
	for s.start < s.end && isSpace(text[s.end-1]) {
		s.end--
	}
	return s
}
