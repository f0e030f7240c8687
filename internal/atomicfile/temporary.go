package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A temporary file is named ".NAME.linkvet-" and so many random characters of base 32.
const (
	infix        = ".linkvet-"
	randomLength = 8
)

// createTemporary makes a file beside the named one, which no sweep removes while it is open.
func createTemporary(name string) (*os.File, error) {
	base := filepath.Base(name)
	prefix := filepath.Join(filepath.Dir(name), "."+strings.ToValidUTF8(base[:min(len(base), 200)], "")+infix)
	for {
		f, err := os.OpenFile(prefix+rand.Text()[:randomLength], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		claim(f)
		// A sweep may have come before the claim.
		if _, err := os.Lstat(f.Name()); !errors.Is(err, fs.ErrNotExist) {
			return f, nil
		}
		f.Close()
	}
}

func isTemporary(base string) bool {
	stem, random := base[:max(len(base)-randomLength, 0)], base[max(len(base)-randomLength, 0):]
	return strings.HasPrefix(stem, ".") && strings.HasSuffix(stem, infix) && strings.Trim(random, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// Sweep removes what killed writers left in the directories of these files, and spares
// what live ones are writing. It lists each directory once.
func Sweep(names ...string) {
	dirs := map[string]bool{}
	for _, name := range names {
		dirs[filepath.Dir(Resolve(name))] = true
	}
	for dir := range dirs {
		entries, _ := os.ReadDir(dir) // leftovers do no harm
		for _, e := range entries {
			if e.Type().IsRegular() && isTemporary(e.Name()) {
				removeUnclaimed(filepath.Join(dir, e.Name()))
			}
		}
	}
}
