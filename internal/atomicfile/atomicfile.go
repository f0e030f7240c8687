// Package atomicfile replaces a file so that it is whole at every moment.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives a file new content, and keeps its mode and owner. If ready is not
// nil, it has the last word before the old content goes.
func Write(name string, data []byte, ready func() error) error {
	return Stream(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}, ready)
}

// Stream is [Write] for content that a function writes.
func Stream(name string, write func(io.Writer) error, ready func() error) error {
	name = Resolve(name)
	old, err := os.Stat(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f, err := createTemporary(name)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name()) // it is gone if all went well
	defer f.Close()
	if old != nil {
		keepOwner(f, old)
		err = f.Chmod(old.Mode())
	}
	if err == nil {
		err = write(f)
	}
	if err == nil {
		err = f.Sync()
	}
	if err == nil && ready != nil {
		err = ready()
	}
	if err != nil {
		return err
	}
	return rename(f, name)
}

// Resolve returns the file that a symbolic link stands for, and any other name as it is.
func Resolve(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}
