package uriresolve

import "strings"

// judgeURN follows RFC 8141 §2.
func judgeURN(u URL) *Flaw {
	namespace, name, _ := strings.Cut(u.Path(), ":")
	query, hasQuery := u.Query()
	var message string
	switch {
	case name == "" || name[0] == '/':
		message = "a URN is written as urn:namespace:name"
	case !isNamespace(namespace):
		message = "the namespace of a URN has 2 to 32 letters, digits and inner hyphens"
	case hasQuery && (len(query) < 2 || query[0] != '+' && query[0] != '='):
		message = "a ? in a URN must begin ?+ or ?="
	case strings.EqualFold(namespace, "isbn"):
		message = judgeISBN(strings.ReplaceAll(name, "-", ""))
	case strings.EqualFold(namespace, "issn"):
		message = judgeISSN(strings.ReplaceAll(name, "-", ""))
	}
	if message == "" {
		return nil
	}
	return &Flaw{InvalidURN, message}
}

func isNamespace(s string) bool {
	for i := range len(s) {
		if c := s[i]; !isLetter(c) && !isDigit(c) && (c != '-' || i == 0 || i == len(s)-1) {
			return false
		}
	}
	return 2 <= len(s) && len(s) <= 32
}

func judgeISBN(digits string) (problem string) {
	var right bool
	switch {
	case len(digits) == 10 && isMod11Number(digits):
		right = checksMod11(digits)
	case len(digits) == 13 && isNumber(digits):
		sum := 0
		for i := range len(digits) {
			sum += int(digits[i]-'0') * (1 + i%2*2)
		}
		right = sum%10 == 0
	default:
		return "an ISBN has 10 or 13 digits"
	}
	if !right {
		return "the check digit of the ISBN is wrong, so some digit is mistyped"
	}
	return ""
}

func judgeISSN(digits string) (problem string) {
	if len(digits) != 8 || !isMod11Number(digits) {
		return "an ISSN has 8 digits"
	}
	if !checksMod11(digits) {
		return "the check digit of the ISSN is wrong, so some digit is mistyped"
	}
	return ""
}

// isMod11Number accepts digits whose last may be X, for ten.
func isMod11Number(s string) bool {
	last := s[len(s)-1]
	return isNumber(s[:len(s)-1]) && (isDigit(last) || last|0x20 == 'x')
}

func checksMod11(digits string) bool {
	sum := 0
	for i := range len(digits) {
		sum += min(int(digits[i]-'0'), 10) * (len(digits) - i)
	}
	return sum%11 == 0
}
