package fetch

import (
	"context"
	"net"
	"net/netip"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A dialer connects, and judges each address at the moment it is dialled, so
// that no trick of naming gets a request into a more private zone.
type dialer struct {
	config *Config
	closed context.Context
	close  context.CancelFunc

	mu    sync.Mutex
	zones map[string]Zone // by host
}

// A guardError is the refusal to dial an address of this zone.
type guardError Zone

func (e guardError) Error() string { return "the address is " + Zone(e).String() }

func (d *dialer) dial(ctx context.Context, address string, reach Zone) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(host, ".localhost") { // as browsers do, by RFC 6761 §6.3
		address = net.JoinHostPort("localhost", port)
	}
	if to, ok := d.config.Addresses[net.JoinHostPort(host, port)]; ok {
		address = net.JoinHostPort(to.String(), port)
	}
	ctx, cancel := context.WithTimeout(ctx, d.config.Timeout)
	defer cancel()
	defer context.AfterFunc(d.closed, cancel)()
	dialer := net.Dialer{Resolver: d.config.Resolver, Control: func(_, dialled string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(dialled)
		if err != nil {
			return err
		}
		return d.admit(host, d.config.ZoneOf(target.Addr()), reach)
	}}
	return dialer.DialContext(ctx, "tcp", address)
}

// admit records the zone of a host. Of several it keeps the most public, so
// that a host with a public address never earns the trust of a private one.
func (d *dialer) admit(host string, zone, reach Zone) error {
	if zone > reach {
		return guardError(zone)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.zones == nil {
		d.zones = map[string]Zone{}
	}
	if known, ok := d.zones[host]; !ok || zone < known {
		d.zones[host] = zone
	}
	return nil
}

func (d *dialer) knownZone(host string) (zone Zone, ok bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	zone, ok = d.zones[strings.Trim(host, "[]")]
	return zone, ok
}

func (d *dialer) zoneOf(host string) Zone {
	zone, _ := d.knownZone(host)
	return zone
}

// admitProxied judges a host that a proxy will dial, by the addresses that it
// has here. Behind many proxies only internal names resolve, so a name that
// does not counts as public.
func (d *dialer) admitProxied(ctx context.Context, host string, reach Zone) error {
	zone, known := d.knownZone(host)
	if host = strings.Trim(host, "[]"); !known {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		addresses, _ := d.config.Resolver.LookupNetIP(ctx, "ip", host)
		for _, a := range addresses {
			zone = max(zone, d.config.ZoneOf(a.Unmap()))
		}
		if strings.HasSuffix(host, ".localhost") {
			zone = Loopback
		}
	}
	return d.admit(host, zone, reach)
}
