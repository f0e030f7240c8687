package cluster

import (
	"fmt"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"
)

func TestAnAccountThatRequiresMaxBytes(t *testing.T) {
	for _, limits := range []natsserver.JetStreamAccountLimits{{MaxStore: -1}, {MaxStore: 16 << 20}, {MaxStore: 1 << 30, StoreMaxStreamBytes: 4 << 20}} {
		t.Run(fmt.Sprint(limits.MaxStore), func(t *testing.T) {
			b := newBroker(t)
			limits.MaxBytesRequired, limits.MaxMemory, limits.MaxStreams, limits.MaxConsumers, limits.MaxAckPending = true, -1, -1, -1, -1
			if err := b.GlobalAccount().UpdateJetStreamLimits(map[string]natsserver.JetStreamAccountLimits{"": limits}); err != nil {
				t.Fatal(err)
			}
			b.work(t, "")
			b.work(t, "")
			expectSameAsLocal(t, b, func() {})
		})
	}
}
