package repair

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// bounds has the real paths of the inputs. Nothing else is written.
type bounds map[string]bool

func newBounds(roots []string) bounds {
	b := bounds{}
	for _, root := range roots {
		if _, err := os.Stat(root); err != nil && strings.ContainsAny(root, "*?[{") {
			root, _ = doublestar.SplitPattern(filepath.ToSlash(root))
		}
		b[realPath(root)] = true
	}
	delete(b, "")
	return b
}

func realPath(name string) string {
	name, _ = filepath.Abs(filepath.FromSlash(name))
	name, _ = filepath.EvalSymlinks(name)
	return name
}

func (b bounds) check(page string) error {
	// The same links may mean something else where the file itself lies.
	if info, err := os.Lstat(filepath.FromSlash(page)); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is a symbolic link")
	}
	for name := realPath(page); !b[name]; name = filepath.Dir(name) {
		if name == filepath.Dir(name) {
			return errors.New("it lies outside the inputs")
		}
	}
	return nil
}
