// Package atomicfile replaces a file so that it is whole at every moment.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const infix = ".linkvet-"

// Write gives a file new content, and keeps its mode and owner. If ready is not
// nil, it has the last word before the old content goes.
func Write(name string, data []byte, ready func() error) (err error) {
	name = Resolve(name)
	old, err := os.Stat(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f, err := os.OpenFile(temporaryPrefix(name)+rand.Text()[:8], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name()) // it is gone if all went well
	if old != nil {
		keepOwner(f, old)
		err = f.Chmod(old.Mode())
	}
	if err == nil {
		_, err = f.Write(data)
	}
	if err = cmp.Or(err, f.Sync(), f.Close()); err == nil && ready != nil {
		err = ready()
	}
	if err != nil {
		return err
	}
	return os.Rename(f.Name(), name)
}

// Resolve returns the file that a symbolic link stands for, and any other name as it is.
func Resolve(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

// Sweep removes what killed writers of a file left behind. No other may be at work.
func Sweep(name string) {
	prefix := temporaryPrefix(Resolve(name))
	entries, _ := os.ReadDir(filepath.Dir(prefix)) // leftovers do no harm
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), filepath.Base(prefix)) {
			os.Remove(filepath.Join(filepath.Dir(prefix), e.Name()))
		}
	}
}

func temporaryPrefix(name string) string {
	base := filepath.Base(name)
	return filepath.Join(filepath.Dir(name), "."+strings.ToValidUTF8(base[:min(len(base), 200)], "")+infix)
}
