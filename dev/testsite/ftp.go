package testsite

import (
	"maps"
	"sync/atomic"
	"testing"

	"goftp.io/server/v2"
	"goftp.io/server/v2/driver/file"
)

// An FTPServer serves a folder to anonymous users and to the login ann:right.
type FTPServer struct {
	URL    string
	Logins atomic.Int32
}

// CheckPasswd decides on a login.
func (s *FTPServer) CheckPasswd(_ *server.Context, user, password string) (bool, error) {
	s.Logins.Add(1)
	return user == "anonymous" || user == "ann" && password == "right", nil
}

// NewFTP starts a server that does not know the commands named.
func NewFTP(t testing.TB, dir string, without ...string) *FTPServer {
	driver, err := file.NewDriver(dir)
	must(t, err)
	commands := maps.Clone(server.DefaultCommands())
	for _, name := range without {
		delete(commands, name)
	}
	l := Listen(t)
	s := &FTPServer{URL: "ftp://" + l.Addr().String()}
	ftp, err := server.NewServer(&server.Options{
		Commands: commands, Driver: driver, Auth: s, Perm: server.NewSimplePerm("ann", "ann"), Logger: &server.DiscardLogger{},
	})
	must(t, err)
	go func() { _ = ftp.Serve(l) }() // it ends with the listener
	return s
}
