package main

import "testing"

func TestAPatternThatMatchesAllByMistakeIsRefused(t *testing.T) {
	for text, isRefused := range map[string]bool{
		"": true, " ": true, "|": true, "a|": true, "|a": true, "a||b": true, "(a|)": true, "^(a|)": true, "(?i)a|": true, "()": true, "ab|ac|": true,
		"a": false, ".*": false, "^": false, "a|b": false, "a|ab": false, "http(s|)://": false, `a\|`: false, "[|]": false, "^(a|)$": false,
	} {
		if _, err := pattern(text); (err != nil) != isRefused {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
