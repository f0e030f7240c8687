package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// readIgnoreFiles returns the patterns in the ignore files of the working
// directory and of the input folders: one a line, as for --exclude.
func readIgnoreFiles(inputs []string) (patterns []*regexp.Regexp, err error) {
	for _, dir := range append([]string{"."}, inputs...) {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		for _, name := range []string{".linkvetignore", ".lycheeignore"} {
			file := filepath.Join(dir, name)
			text, err := readText(file)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return nil, fmt.Errorf("%s: %w", file, plain(err))
			}
			for i, line := range strings.Split(text, "\n") {
				if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
					continue
				}
				re, err := pattern(line)
				if isMergeMarker(line) {
					err = errors.New("this line is left from a merge conflict")
				}
				if err != nil {
					return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
				}
				patterns = append(patterns, re)
			}
		}
	}
	return patterns, nil
}

// isMergeMarker reports whether a line, which is not blank, is one that git puts around a conflict.
func isMergeMarker(line string) bool {
	marker := strings.Fields(line)[0]
	return len(marker) >= 7 && strings.ContainsAny(marker[:1], "<=|>") && strings.Trim(marker, marker[:1]) == ""
}
