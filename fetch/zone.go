package fetch

import "net/netip"

// A Zone says how private an address is. A page may cause requests to its own
// zone and to those before it.
type Zone uint8

// The zones, from the most public.
const (
	Public Zone = iota
	Private
	Loopback
	LinkLocal // where cloud metadata services live
)

func (z Zone) String() string {
	return [...]string{"public", "private", "loopback", "link-local"}[z]
}

var (
	thisNetwork = netip.PrefixFrom(netip.IPv4Unspecified(), 8)
	carrierNAT  = netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10)               // RFC 6598
	nat64       = netip.PrefixFrom(netip.AddrFrom16([16]byte{1: 0x64, 0xff, 0x9b}), 96) // RFC 6052
)

// ZoneOf returns the zone of an address.
func ZoneOf(a netip.Addr) Zone {
	a = a.Unmap().WithZone("")
	switch {
	case nat64.Contains(a):
		return ZoneOf(netip.AddrFrom4([4]byte(a.AsSlice()[12:])))
	case a.IsLinkLocalUnicast(), a.IsMulticast():
		return LinkLocal
	case a.IsLoopback(), a.IsUnspecified(), thisNetwork.Contains(a):
		return Loopback
	case a.IsPrivate(), carrierNAT.Contains(a):
		return Private
	}
	return Public
}
