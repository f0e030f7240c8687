package fetch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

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

// Files is the [Fetcher] for file: URLs. The zero Files is ready to use.
type Files struct{ listings listings }

// Fetch looks for a file or a directory.
func (f *Files) Fetch(ctx context.Context, r Request) *Response {
	elsewhere := unverified(Final, report.RemoteFile, "the file is on another computer")
	path, ok := FilePath(r.URL)
	if !ok {
		return failed(elsewhere)
	}
	info, err := os.Stat(path)
	if err != nil {
		if _, shareErr := os.Stat(filepath.VolumeName(path) + string(filepath.Separator)); shareErr != nil {
			return failed(elsewhere)
		}
		return failed(fileFailure(err))
	}
	if info.IsDir() {
		return &Response{}
	}
	// The file system may ignore case, though the one that serves the file will not.
	dir, name := filepath.Split(path)
	if list := f.listings.get(dir); list.kinds[name] == absent && list.otherCase(name) != "" {
		return failed(wrongCase(list.otherCase(name)))
	}
	if !info.Mode().IsRegular() {
		return failed(notRegular())
	}
	return fileResponse(ctx, path)
}

func fileResponse(ctx context.Context, path string) *Response {
	return &Response{read: func(b *buffer) *Failure { return fileFailure(readFile(ctx, path, b)) }}
}

func readFile(ctx context.Context, path string, b *buffer) error {
	// O_NONBLOCK changes nothing for a file, and spares Go four calls to set and clear it.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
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

func wrongCase(actual string) *Failure {
	return broken(Final, report.WrongCase, "the name on disk is "+actual)
}

func notRegular() *Failure {
	return unverified(Final, report.Unreadable, "it is a pipe, a socket or a device, not a file")
}

func fileFailure(err error) *Failure {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errTooLarge):
		return tooLarge(MaxFileSize)
	case isAny(err, exhausted):
		return outOfResources()
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.EINVAL):
		return broken(Final, report.NotFound, "no such file")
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
	return &Response{read: func(b *buffer) *Failure { return fileFailure(b.fill(ctx, s, 0, MaxFileSize, untimed)) }}
}
