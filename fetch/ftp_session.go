package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/textproto"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jlaffaye/ftp"

	"github.com/linkvet/linkvet/uriresolve"
)

// An ftpSession is one login. It serves one request at a time.
type ftpSession struct {
	*ftp.ServerConn
	key   ftpKey
	home  string
	ended context.Context // closes its connections
	close context.CancelFunc
	// unwatch stops the current request's cancellation from ending the session.
	unwatch func() bool
}

type ftpKey struct {
	address, user, password string
	reach                   Zone
}

// An ftpPool keeps the last session of each server.
type ftpPool struct {
	mu   sync.Mutex
	idle map[string]*ftpSession
}

func (p *ftpPool) take(key ftpKey) *ftpSession {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.idle[key.address]
	delete(p.idle, key.address)
	if s != nil && s.key != key {
		s.quit()
		return nil
	}
	return s
}

func (p *ftpPool) put(s *ftpSession) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.unwatch(); s.ended.Err() != nil || p.idle[s.key.address] != nil {
		s.quit()
		return
	}
	if p.idle == nil {
		p.idle = map[string]*ftpSession{}
	}
	p.idle[s.key.address] = s
}

func (p *ftpPool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.idle {
		s.quit()
	}
	clear(p.idle)
}

func (s *ftpSession) quit() {
	_ = s.Quit() // a courtesy: the connection closes either way
	s.close()
}

// session returns a session that is logged in as the URL asks.
func (n *Network) session(ctx context.Context, r Request) (s *ftpSession, reused bool, err error) {
	user, password := r.URL.Userinfo()
	if user == "" {
		user, password = "anonymous", cmp.Or(password, "anonymous@")
	}
	address := r.URL.Host() + ":" + strconv.Itoa(r.URL.Port())
	key := ftpKey{address, uriresolve.Unescape(user), uriresolve.Unescape(password), r.Reach}
	if s = n.ftp.take(key); s != nil {
		s.unwatch = context.AfterFunc(ctx, s.close)
		return s, true, nil
	}
	s = &ftpSession{key: key}
	s.ended, s.close = context.WithCancel(context.Background())
	s.unwatch = context.AfterFunc(ctx, s.close)
	if err = n.login(s); err != nil {
		s.unwatch()
		s.close()
	}
	return s, false, err
}

func (n *Network) login(s *ftpSession) (err error) {
	var control *steppedConn
	s.ServerConn, err = ftp.Dial(s.key.address, ftp.DialWithDialFunc(func(_, address string) (net.Conn, error) {
		conn, err := n.dialer.dial(s.ended, address, s.key.reach)
		if err != nil {
			return nil, err
		}
		stepped := &steppedConn{Conn: conn, timeout: n.config.Timeout}
		stepped.unwatch = context.AfterFunc(s.ended, func() { conn.Close() })
		control = cmp.Or(control, stepped)
		return stepped, stepped.begin()
	}))
	if err != nil {
		return err
	}
	err = s.Login(s.key.user, s.key.password)
	if _, isReply := errors.AsType[*textproto.Error](err); err != nil && !isReply && control.code >= 400 {
		if control.isOption {
			return nil // the login is done, and names are sent as they are
		}
		return &textproto.Error{Code: control.code} // the library drops the code of a reply to USER
	}
	return err
}

// A steppedConn gives each command a deadline and a size for its reply, since
// the library has neither after dialling.
type steppedConn struct {
	net.Conn
	timeout  time.Duration
	unwatch  func() bool
	received int
	isOption bool // the last command was OPTS
	code     int  // of the reply to the last command
}

func (c *steppedConn) begin() error {
	c.received, c.code = 0, 0
	return c.SetDeadline(time.Now().Add(c.timeout))
}

func (c *steppedConn) Write(p []byte) (int, error) {
	if err := c.begin(); err != nil {
		return 0, err
	}
	c.isOption = bytes.HasPrefix(p, []byte("OPTS"))
	return c.Conn.Write(p)
}

func (c *steppedConn) Read(p []byte) (int, error) {
	if c.received > 2*MaxNetworkSize {
		return 0, fmt.Errorf("the reply is %w", errTooLarge)
	}
	n, err := c.Conn.Read(p)
	if c.received == 0 {
		c.code, _ = strconv.Atoi(strings.TrimSpace(string(p[:min(n, 3)])))
	}
	c.received += n
	return n, err
}

func (c *steppedConn) Close() error {
	c.unwatch()
	return c.Conn.Close()
}
