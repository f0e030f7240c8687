package cluster

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
)

// errNeedsMaxBytes is the refusal of an account on which every stream must have a size.
var errNeedsMaxBytes = &jetstream.APIError{ErrorCode: 10113}

// largestStream is ample, since a stream holds only what is in flight.
const largestStream = 256 << 20

// ensureStream makes a stream unless it is there.
func (l link) ensureStream(ctx context.Context, config jetstream.StreamConfig) error {
	exists := func() bool {
		_, err := l.Stream(ctx, config.Name)
		return err == nil
	}
	if exists() {
		return nil
	}
	_, err := l.CreateStream(ctx, config)
	if errors.Is(err, errNeedsMaxBytes) {
		// A full stream must make senders wait, and not drop the oldest job.
		config.Discard = jetstream.DiscardNew
		if config.MaxBytes, err = l.streamSize(ctx); err == nil {
			_, err = l.CreateStream(ctx, config)
		}
	}
	if err != nil && exists() { // another worker was quicker
		return nil
	}
	return err
}

// streamSize takes a quarter of the account's storage at most, since the server sets it aside at once.
func (l link) streamSize(ctx context.Context) (int64, error) {
	account, err := l.AccountInfo(ctx)
	if err != nil {
		return 0, err
	}
	limits := account.Limits
	if unreplicated, ok := account.Tiers["R1"]; ok {
		limits = unreplicated.Limits
	}
	size := int64(largestStream)
	for _, limit := range []int64{limits.MaxStore / 4, limits.StoreMaxStreamBytes} {
		if limit > 0 {
			size = min(size, limit)
		}
	}
	return size, nil
}
