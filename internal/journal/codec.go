package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"strings"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/linkvet/linkvet/internal/visit"
)

// Results are in gob, which describes its types once and then sends bare values. It numbers
// the types anew in each process, so each run starts with a record that describes them.
var typesKey key

func digest(parts []string) key {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return key(sum[:])
}

// keyOf stands for all in a job that its result depends on, but for the session and what the whole run shares.
func keyOf(job *visit.Job) key {
	data := append(make([]byte, 0, 256), byte(job.Want), byte(job.As), byte(job.Reach))
	// Another site may answer otherwise with the cookies of a redirect.
	for _, flag := range []bool{job.Text, job.Own, job.Suspect, !job.Own && job.Header.Get("Cookie") != ""} {
		if data = append(data, 0); flag {
			data[len(data)-1] = 1
		}
	}
	sum := sha256.Sum256(append(data, job.URL...))
	return key(sum[:])
}

// An encoder has already described its types, so that what it makes can be decoded in any order.
type encoder struct {
	gob    *gob.Encoder
	types  []byte
	record record
	plain  bytes.Buffer
	packed []byte
}

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.gob = gob.NewEncoder(&e.plain)
	_ = e.gob.Encode(new(record)) // if this fails, so does every result
	e.types = bytes.Clone(e.plain.Bytes())
	return e
}}

// encode returns data that is valid until the next call, or false if the result is not to be written.
func (e *encoder) encode(job *visit.Job, r *visit.Result) ([]byte, bool) {
	if !e.record.fill(job, r) {
		return nil, false
	}
	e.plain.Reset()
	err := e.gob.Encode(&e.record)
	e.packed = s2.Encode(e.packed[:cap(e.packed)], e.plain.Bytes())
	return e.packed, err == nil
}

// A decoder reads the results of one earlier run. It is safe for concurrent use.
type decoder struct {
	types extent

	mu    sync.Mutex
	gob   *gob.Decoder
	input bytes.Reader
}

func (d *decoder) decode(f *file, at extent) (r visit.Result, err error) {
	data, err := f.read(at)
	if err == nil {
		data, err = s2.Decode(nil, data)
	}
	if err != nil {
		return r, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.gob == nil {
		types, err := f.read(d.types)
		if err != nil {
			return r, err
		}
		d.input.Reset(types)
		d.gob = gob.NewDecoder(&d.input)
		if err := d.gob.Decode(new(record)); err != nil {
			return r, err
		}
	}
	d.input.Reset(data)
	var c record
	if err = d.gob.Decode(&c); err == nil && c.Result.Document != nil {
		err = unpackLinks(c.Links, c.Result.Document)
	}
	return c.Result, err
}
