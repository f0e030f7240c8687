package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/linkvet/linkvet/report"
)

// The sizes of the largest content that is read, after decompression.
const (
	MaxNetworkSize = 64 << 20
	MaxFileSize    = 512 << 20
)

const pooledSize = 8 << 20

// A tier lets only so many buffers at once be larger than its size, which
// bounds the bytes in flight. Buffers enter the tiers in order, so none waits
// for one that waits for it.
type tier struct {
	size  int
	slots *semaphore.Weighted
}

var tiers = []tier{{1 << 20, semaphore.NewWeighted(32)}, {pooledSize, semaphore.NewWeighted(2)}}

// A buffer holds the content of one response.
type buffer struct {
	data  []byte
	tiers int // how many it has entered
}

// blocks has the spare memory of each size up to pooledSize, by its power of
// two, so that a small page does not tie up the block of a large one.
var blocks [24]sync.Pool

func getBlock(size int) []byte {
	if size > pooledSize {
		return make([]byte, 0, size)
	}
	power := bits.Len(uint(size - 1))
	if block, ok := blocks[power].Get().(*[]byte); ok {
		return (*block)[:0]
	}
	return make([]byte, 0, 1<<power)
}

func putBlock(block []byte) {
	if size := cap(block); 0 < size && size <= pooledSize {
		blocks[bits.Len(uint(size-1))].Put(&block)
	}
}

func (b *buffer) release() {
	for _, t := range tiers[:b.tiers] {
		t.slots.Release(1)
	}
	putBlock(b.data)
	*b = buffer{}
}

var errTooLarge = errors.New("too large")

func tooLarge(limit int) *Failure {
	return unverified(Final, report.TooLarge, fmt.Sprintf("the page is larger than the limit of %d MiB", limit>>20))
}

// A waiter runs wait, which is linkvet's own delay and not the server's.
type waiter func(wait func() error) error

func untimed(wait func() error) error { return wait() }

// fill reads up to limit bytes. size is how many to expect, or 0.
func (b *buffer) fill(ctx context.Context, r io.Reader, size, limit int, waiter waiter) error {
	room := 0
	for {
		if len(b.data) == room {
			// One byte more than is expected lets the end show without growing again.
			if room = max(size+1, 2*room, 32<<10); room >= limit {
				room = limit + 1
			}
			if err := b.grow(ctx, room, waiter); err != nil {
				return err
			}
		}
		n, err := r.Read(b.data[len(b.data):room])
		b.data = b.data[:len(b.data)+n]
		switch {
		case len(b.data) > limit:
			return errTooLarge
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

func (b *buffer) grow(ctx context.Context, room int, waiter waiter) error {
	for ; b.tiers < len(tiers) && room > tiers[b.tiers].size; b.tiers++ {
		if err := waiter(func() error { return tiers[b.tiers].slots.Acquire(ctx, 1) }); err != nil {
			return err
		}
	}
	if room > cap(b.data) {
		old := b.data
		b.data = append(getBlock(room), old...)
		putBlock(old)
	}
	return nil
}
