package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/textproto"
	"strings"

	"github.com/jlaffaye/ftp"

	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

func (n *Network) fetchFTP(ctx context.Context, r Request) *Response {
	path, code, _ := uriresolve.CutFTPType(r.URL.Path())
	// The path starts in the login's directory (RFC 1738 §3.2.2).
	path = uriresolve.Unescape(strings.TrimPrefix(path, "/"))
	wantDirectory := code == "d" || strings.HasSuffix(path, "/")
	for {
		s, reused, err := n.session(ctx, r)
		if err != nil {
			return n.loginFailure(err, r.URL)
		}
		directory, err := s.find(path, wantDirectory)
		reply, isReply := errors.AsType[*textproto.Error](err)
		if err != nil && (!isReply || reply.Code == ftp.StatusNotAvailable) {
			s.close()
			if reused && !isTimeout(err) {
				continue // the server had closed the idle session
			}
		}
		response := &Response{finish: func() { n.ftp.put(s) }}
		switch {
		case isReply:
			response.Failure = replyFailure(reply)
		case err != nil:
			response.Failure = classify(err, n.config.Timeout)
		case !directory:
			response.read = func(b *buffer) *Failure { return bodyFailure(s.retrieve(ctx, path, b), n.config.Timeout) }
		}
		return response
	}
}

func (n *Network) loginFailure(err error, u uriresolve.URL) *Response {
	reply, isReply := errors.AsType[*textproto.Error](err)
	user, _ := u.Userinfo()
	switch {
	case !isReply:
		return networkFailure(err, n.config.Timeout)
	case reply.Code < 500:
		return failed(unverified(Busy, report.RateLimited, fmt.Sprintf("the FTP server is busy (%d)", reply.Code)))
	case user == "":
		return failed(broken(Final, report.FTPError, "the FTP server refuses anonymous logins"))
	}
	return failed(broken(Final, report.FTPError, "the FTP server refuses the login"))
}

func replyFailure(reply *textproto.Error) *Failure {
	const missing = "no such file or directory"
	message := fmt.Sprintf("the FTP server answers %d", reply.Code)
	switch {
	case reply.Code == ftp.StatusFileUnavailable, reply.Code == ftp.StatusPageTypeUnknown: // 551 is some servers' 550
		return broken(Final, report.NotFound, missing)
	case reply.Code == ftp.StatusFileActionIgnored: // "busy" to some servers, and "missing" to others
		return broken(Passing, report.NotFound, missing)
	case reply.Code == ftp.StatusNotAvailable:
		return unverified(Busy, report.RateLimited, "the FTP server is busy (421)")
	case reply.Code < 500:
		return broken(Passing, report.FTPError, message)
	}
	return broken(Final, report.FTPError, message)
}

// find looks for a file or a directory. FTP has no command for that which all
// servers know, so it tries the cheapest first.
func (s *ftpSession) find(path string, wantDirectory bool) (directory bool, err error) {
	if path == "" {
		_, err = s.CurrentDir()
		return true, err
	}
	if wantDirectory {
		return true, s.enter(path)
	}
	if _, err = s.FileSize(path); err == nil || !isRefusal(err) {
		return false, err
	}
	if err = s.enter(path); err == nil || !isRefusal(err) {
		return true, err
	}
	// SIZE may be unknown or forbidden here, so only a download can condemn the link.
	return false, s.probe(path)
}

// isRefusal reports whether the server said no and the session goes on.
func isRefusal(err error) bool {
	reply, ok := errors.AsType[*textproto.Error](err)
	return ok && reply.Code != ftp.StatusNotAvailable
}

func (s *ftpSession) enter(directory string) (err error) {
	if s.home == "" {
		if s.home, err = s.CurrentDir(); err != nil {
			return err
		}
	}
	if err = s.ChangeDir(directory); err != nil {
		return err
	}
	return s.ChangeDir(s.home)
}

// probe starts a download and breaks it off.
func (s *ftpSession) probe(path string) error {
	download, err := s.Retr(path)
	if err != nil {
		return err
	}
	if download.Close() != nil {
		s.close() // after a broken transfer, replies may be out of step
	}
	return nil
}

func (s *ftpSession) retrieve(ctx context.Context, path string, b *buffer) error {
	download, err := s.Retr(path)
	if err == nil {
		err = b.fill(ctx, download, 0, MaxNetworkSize, untimed)
		err = errors.Join(err, download.Close())
	}
	if err != nil {
		s.close()
	}
	return err
}
