//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func keepOwner(f *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(int(stat.Uid), int(stat.Gid)) // only root may give a file away
	}
}

// claim locks a file until it is closed, or its process dies.
func claim(f *os.File) {
	_ = unix.Flock(int(f.Fd()), unix.LOCK_EX) // where there are no locks, a sweep gets none either
}

func removeUnclaimed(name string) {
	f, err := os.OpenFile(name, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return
	}
	defer f.Close()
	if unix.Flock(int(f.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil {
		os.Remove(name)
	}
}

// rename leaves the file open, so that the claim lasts as long as the temporary name.
func rename(f *os.File, name string) error { return os.Rename(f.Name(), name) }
