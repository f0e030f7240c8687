package fetch

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

var errCoding = errors.New("corrupt content coding")

// maxCodings is far more than any server stacks.
const maxCodings = 4

// A decoder undoes the content codings of a body.
type decoder struct {
	top     io.Reader
	wire    wire
	cleanup []func()
}

// A wire remembers the network's error, to tell it from a decompressor's.
type wire struct {
	io.Reader
	err error
}

func (w *wire) Read(p []byte) (n int, err error) {
	n, w.err = w.Reader.Read(p)
	return n, w.err
}

var gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}

// decode passes over a coding that it does not know, as browsers do.
func decode(body io.Reader, codings string) (*decoder, error) {
	d := &decoder{wire: wire{Reader: body}}
	d.top = &d.wire
	if codings == "" {
		return d, nil
	}
	for _, coding := range slices.Backward(strings.SplitN(strings.ToLower(codings), ",", maxCodings)) {
		if err := d.push(strings.TrimSpace(coding)); err != nil {
			return nil, d.blame(err)
		}
	}
	return d, nil
}

func (d *decoder) push(coding string) (err error) {
	in := bufio.NewReader(d.top)
	head, _ := in.Peek(2)
	if d.top = in; len(head) == 0 {
		return nil // an empty body is not compressed
	}
	switch coding {
	case "gzip", "x-gzip":
		r := gzipReaders.Get().(*gzip.Reader)
		d.top, d.cleanup, err = r, append(d.cleanup, func() { gzipReaders.Put(r) }), r.Reset(in)
		r.Multistream(false) // browsers ignore what follows the stream
	case "deflate":
		// The standard says zlib, and some servers send the bare stream (RFC 9110 §8.4.1.2).
		if len(head) == 2 && head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
			d.top, err = zlib.NewReader(in)
		} else {
			d.top = flate.NewReader(in)
		}
	case "br":
		d.top = brotli.NewReader(in)
	case "zstd":
		var r *zstd.Decoder
		if r, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8<<20)); err == nil { // RFC 9659
			d.top, d.cleanup = r, append(d.cleanup, r.Close)
		}
	}
	return err
}

func (d *decoder) Read(p []byte) (int, error) {
	n, err := d.top.Read(p)
	return n, d.blame(err)
}

func (d *decoder) blame(err error) error {
	switch {
	case err == nil:
		return nil
	case d.wire.err != nil && !errors.Is(d.wire.err, io.EOF):
		return d.wire.err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, gzip.ErrChecksum):
		return io.EOF // browsers show a page whose trailer is missing or wrong
	}
	return errCoding
}

func (d *decoder) close() {
	for _, f := range d.cleanup {
		f()
	}
}
