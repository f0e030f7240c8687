//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
	"time"
)

func keepOwner(*os.File, fs.FileInfo) {}

// claim has nothing to do, since Windows removes no file that is open.
func claim(*os.File) {}

// removeUnclaimed spares a fresh file, which its writer may have closed to rename it.
func removeUnclaimed(name string) {
	if info, err := os.Lstat(name); err == nil && time.Since(info.ModTime()) > time.Minute {
		os.Remove(name)
	}
}

func rename(f *os.File, name string) error {
	if err := f.Close(); err != nil {
		return err
	}
	return os.Rename(f.Name(), name)
}
