package fetch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/linkvet/linkvet/internal/files"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

const onWindows = runtime.GOOS == "windows"

// FileURL returns the file: URL of an absolute path.
func FileURL(path string) uriresolve.URL { return fileURL(filepath.ToSlash(path)) }

func fileURL(slashed string) uriresolve.URL {
	escaped := uriresolve.EscapePath(slashed)
	switch {
	case strings.HasPrefix(escaped, "//"): // UNC
		return uriresolve.URL("file:" + escaped)
	case strings.HasPrefix(escaped, "/"):
		return uriresolve.URL("file://" + escaped)
	}
	return uriresolve.URL("file:///" + escaped)
}

// FilePath returns the path of a file: URL, or false if this computer has no
// way to name the file.
func FilePath(u uriresolve.URL) (path string, ok bool) {
	path, ok = filePath(u, onWindows)
	return filepath.FromSlash(path), ok
}

// filePath follows RFC 8089, with its appendix E for drive letters and UNC.
func filePath(u uriresolve.URL, windows bool) (slashed string, ok bool) {
	slashed = uriresolve.Unescape(u.Path())
	switch {
	case u.Host() != "":
		return "//" + u.Host() + slashed, windows
	case strings.HasPrefix(slashed, "//"):
		return "//" + strings.TrimLeft(slashed, "/"), windows
	case len(slashed) > 2 && slashed[2] == ':' && (len(slashed) == 3 || slashed[3] == '/'):
		return slashed[1:], windows
	}
	return slashed, true
}

// Files is the [Fetcher] for file: URLs.
type Files struct{ Tree *files.Tree }

// Fetch looks for a file or a directory.
func (f Files) Fetch(ctx context.Context, r Request) *Response {
	elsewhere := unverified(Final, report.RemoteFile, "the file is on another computer")
	path, ok := FilePath(r.URL)
	if !ok {
		return failed(elsewhere)
	}
	info, err := f.Tree.Stat(path)
	if err != nil {
		if _, shareErr := f.Tree.Stat(filepath.VolumeName(path) + string(filepath.Separator)); shareErr != nil {
			return failed(elsewhere)
		}
		return failed(FileFailure(err))
	}
	if info.IsDir() {
		return &Response{}
	}
	// The file system may ignore case, though the one that serves the file will not.
	dir, name := filepath.Split(path)
	if actual := (files.Dir{Tree: f.Tree, Path: dir}).List("").AnyCase(name); actual != name && actual != "" {
		return failed(WrongCase(actual))
	}
	if !info.Mode().IsRegular() {
		return failed(FileFailure(files.ErrNotRegular))
	}
	return File(ctx, f.Tree, path)
}

// File returns the response for a file that is known to be there.
func File(ctx context.Context, tree *files.Tree, path string) *Response {
	return &Response{read: func(b *buffer) *Failure { return FileFailure(readFile(ctx, tree, path, b)) }}
}

func readFile(ctx context.Context, tree *files.Tree, path string, b *buffer) error {
	file, err := tree.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() > MaxFileSize {
		return errTooLarge
	}
	return b.fill(ctx, file, int(info.Size()), MaxFileSize, untimed)
}

// WrongCase is the failure of a name that differs from the actual one in case alone.
func WrongCase(actual string) *Failure {
	return broken(Final, report.WrongCase, "the name on disk is "+actual)
}

// FileFailure puts an error about a file in plain words. It returns nil for none.
func FileFailure(err error) *Failure {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errTooLarge):
		return tooLarge(MaxFileSize)
	case isAny(err, exhausted):
		return outOfResources()
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.EINVAL):
		return broken(Final, report.NotFound, "no such file")
	case errors.Is(err, files.ErrDangling):
		return Broken(report.NotFound, err.Error())
	case errors.Is(err, files.ErrNotRegular):
		return Unverified(report.Unreadable, err.Error())
	case errors.Is(err, syscall.ELOOP):
		return broken(Final, report.NotFound, "it is a symbolic link that loops")
	case errors.Is(err, fs.ErrPermission):
		return unverified(Final, report.Unreadable, "there is no permission to read it")
	}
	return unverified(Final, report.Unreadable, "the disk could not read it")
}

// A Stream is a [Fetcher] that answers one request with what a reader holds.
type Stream struct{ io.Reader }

// Fetch ignores the request's URL.
func (s Stream) Fetch(ctx context.Context, _ Request) *Response {
	return &Response{read: func(b *buffer) *Failure { return FileFailure(b.fill(ctx, s, 0, MaxFileSize, untimed)) }}
}
