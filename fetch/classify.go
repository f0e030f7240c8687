package fetch

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/linkvet/linkvet/report"
)

// Each list has the POSIX errors and then Winsock's, which Go does not map to them.
var (
	refused     = []syscall.Errno{syscall.ECONNREFUSED, 10061}
	noRoute     = []syscall.Errno{syscall.ENETUNREACH, syscall.ENETDOWN, syscall.EAFNOSUPPORT, 10051, 10050, 10047}
	unreachable = []syscall.Errno{syscall.EHOSTUNREACH, 10065}
	exhausted   = []syscall.Errno{syscall.EMFILE, syscall.ENFILE, syscall.ENOBUFS, syscall.EADDRINUSE, syscall.EADDRNOTAVAIL, 10024, 10055, 10048}
	dropped     = []syscall.Errno{syscall.ECONNRESET, syscall.ECONNABORTED, syscall.EPIPE, 10054, 10053}
)

func isAny(err error, numbers []syscall.Errno) bool {
	number, ok := errors.AsType[syscall.Errno](err)
	return ok && slices.Contains(numbers, number)
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout() || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded)
}

func outOfResources() *Failure {
	return unverified(Exhausted, report.Limit, "this machine ran out of file descriptors or ports")
}

// Unsafe is the verdict on a link to a zone that its page may not reach.
func Unsafe(zone Zone) report.Verdict {
	return report.Skipped.Because(report.Unsafe, "the link leads to a "+zone.String()+" address (--allow-private requests it)")
}

// networkFailure is the response for a request that got no answer.
func networkFailure(err error, timeout time.Duration) *Response {
	if zone, ok := errors.AsType[guardError](err); ok {
		return &Response{Answer: Answer{Failure: &Failure{Unsafe(Zone(zone)), Guarded}, Zone: Zone(zone)}}
	}
	return failed(classify(err, timeout))
}

func classify(err error, timeout time.Duration) *Failure {
	op, _ := errors.AsType[*net.OpError](err)
	dialling := op != nil && op.Op == "dial"
	if to, ok := addressOf(op); dialling && ok && to.IP.To4() == nil && errors.Is(err, syscall.EADDRNOTAVAIL) {
		return unverified(HostGone, report.Connection, "this machine has no IPv6")
	}
	if isAny(err, exhausted) {
		return outOfResources()
	}
	if refusal, ok := errors.AsType[proxyRefusal](err); ok {
		return refusal.failure()
	}
	if op != nil && (op.Op == "proxyconnect" || op.Op == "socks connect" && errors.As(op.Err, new(*net.OpError))) {
		return unverified(NoRoute, report.NoNetwork, "the proxy cannot be reached")
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return classifyLookup(lookup)
	}
	if f := classifyTLS(err); f != nil {
		return f
	}
	switch {
	case isAny(err, noRoute):
		return unverified(NoRoute, report.NoNetwork, "this machine has no route to the host")
	case isAny(err, refused):
		return broken(HostDown, report.Connection, "the server refuses connections")
	case isAny(err, unreachable):
		return broken(HostDown, report.Connection, "the server cannot be reached")
	case isTimeout(err):
		return broken(Silence, report.Timeout, "no answer in "+timeout.String())
	case dialling:
		return broken(HostDown, report.Connection, "no connection could be made")
	case isAny(err, dropped), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return broken(Passing, report.Connection, "the server drops the connection")
	case strings.Contains(err.Error(), "response headers exceeded"), strings.Contains(err.Error(), "header list larger"):
		return unverified(Final, report.TooLarge, "the answer's headers are larger than the limit of 1 MiB")
	case tooStrict(err) != nil:
		return tooStrict(err)
	}
	return broken(Passing, report.Connection, "the server's answer cannot be understood")
}

func addressOf(op *net.OpError) (address *net.TCPAddr, ok bool) {
	if op != nil {
		address, ok = op.Addr.(*net.TCPAddr)
	}
	return address, ok
}

// A DNSError keeps its cause only as text.
func classifyLookup(err *net.DNSError) *Failure {
	switch {
	case strings.Contains(err.Err, syscall.EMFILE.Error()):
		return outOfResources()
	case err.IsNotFound:
		return broken(HostGone, report.DNS, "no such host name")
	case err.IsTimeout, strings.Contains(err.Err, " udp"), strings.Contains(err.Err, " tcp"):
		return broken(NoRoute, report.DNS, "no name server replies for the host")
	}
	return broken(Lookup, report.DNS, "the host's name servers fail")
}
