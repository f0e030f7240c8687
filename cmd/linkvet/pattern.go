package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

func regex(s string) (*regexp.Regexp, error) {
	re, err := regexp.Compile(s)
	if err != nil {
		return nil, fmt.Errorf("%q is not a regular expression: %s", s, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return re, nil
}

var errEmptyPattern = errors.New("the pattern is empty, and would match every link")

// pattern reads a regular expression that picks links. One that picks all must say so, as .* does.
func pattern(s string) (*regexp.Regexp, error) {
	if strings.TrimSpace(s) == "" {
		return nil, errEmptyPattern
	}
	if tree, err := syntax.Parse(s, syntax.Perl); err == nil && hasEmptyAlternative(tree) {
		return nil, fmt.Errorf("%q has an empty alternative, and would match every link", s)
	}
	return regex(s)
}

// hasEmptyAlternative reports whether one way through an expression asks for nothing, as in a| or ^(a|) and not in (a|)b.
func hasEmptyAlternative(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpEmptyMatch:
		return true
	case syntax.OpAlternate, syntax.OpCapture:
		return slices.ContainsFunc(re.Sub, hasEmptyAlternative)
	case syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(part *syntax.Regexp) bool { return part.Op != syntax.OpBeginText && !hasEmptyAlternative(part) })
	}
	return false
}

// refuseEmptyPatterns finds the variables for patterns that are set to nothing. Any other empty variable counts as unset.
func refuseEmptyPatterns(f *flags) error {
	for _, name := range []string{"exclude", "include"} {
		variable := "LINKVET_" + strings.ToUpper(name)
		if text, isSet := os.LookupEnv(variable); isSet && strings.TrimSpace(text) == "" && !f.Changed(name) {
			return fmt.Errorf("%s: the pattern is empty; give one, or unset the variable", variable)
		}
	}
	return nil
}
