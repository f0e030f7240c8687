// Package history holds a run against what earlier runs stored: a baseline of
// known breakage, and a state of what fails since when.
package history

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/atomicfile"
)

// A kind tells the stored files apart.
type kind string

const (
	baselineKind kind = "baseline"
	stateKind    kind = "state"
)

// schemas has the newest of each kind. It changes when an older linkvet could no longer read a file,
// and a file gets it once it holds something new. Each schema has a sample in testdata.
var schemas = map[kind]int{baselineKind: 1, stateKind: 2}

// A header starts each stored file.
type header struct {
	Kind   kind `json:"linkvet"`
	Schema int  `json:"schema"`
}

// A store is one stored file.
type store struct {
	name string
	lock *flock.Flock // nil if the file is only read
}

// lockWait lets a run that is about to end do so, while long ones do not pile up.
var lockWait = 10 * time.Second

// acquire locks a file beside the stored one, since that is replaced when it is saved.
func (s *store) acquire(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	for {
		lock := flock.New(atomicfile.Resolve(s.name)+".lock", flock.SetPermissions(0o666))
		switch _, err := lock.TryLockContext(waiting, 50*time.Millisecond); {
		case ctx.Err() != nil:
			return errors.Join(ctx.Err(), lock.Close())
		case errors.Is(err, context.DeadlineExceeded):
			return errors.New("another run is using it")
		case err != nil:
			return err
		}
		// The run before may have removed the file that this one waited at.
		held, _ := lock.Stat()
		if present, err := os.Stat(lock.Path()); err == nil && os.SameFile(held, present) {
			s.lock = lock
			atomicfile.Sweep(s.name)
			return nil
		}
		lock.Close()
	}
}

// Close lets other runs use the file.
func (s *store) Close() {
	if s.lock == nil {
		return
	}
	err := os.Remove(s.lock.Path())
	if s.lock.Close(); err != nil {
		os.Remove(s.lock.Path()) // Windows removes no file that is open
	}
}

// load fills in content, whose header is h. A file that is not there leaves it empty, if it is locked for writing.
func load[T any](s *store, kind kind, content *T, h *header) error {
	data, err := os.ReadFile(s.name)
	if errors.Is(err, fs.ErrNotExist) && s.lock != nil {
		*h = header{kind, 1}
		return nil
	} else if err != nil {
		return err
	}
	data = extract.UTF8(data)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // saving would drop them
	err = decoder.Decode(content)
	switch syntax, isSyntax := errors.AsType[*json.SyntaxError](err); {
	case h.Kind == kind && h.Schema > schemas[kind]:
		return fmt.Errorf("it is from a newer linkvet (schema %d, and this one knows %d)", h.Schema, schemas[kind])
	case isSyntax:
		return fmt.Errorf("it is damaged on line %d; mend it, or remove it to start anew", 1+bytes.Count(data[:syntax.Offset-1], []byte("\n")))
	case h.Kind != kind && h.Kind != "":
		return fmt.Errorf("it is a %s, not a %s", h.Kind, kind)
	case err != nil || h.Kind != kind || h.Schema < 1 || len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0:
		return fmt.Errorf("it is damaged, or is no %s; mend it, or remove it to start anew", kind)
	}
	return nil
}

func save[T any](s *store, content *T) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(content); err != nil {
		return err
	}
	return atomicfile.Write(s.name, data.Bytes(), nil)
}
