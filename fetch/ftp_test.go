package fetch

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/linkvet/linkvet/dev/testsite"
)

func TestFTP(t *testing.T) {
	dir := testsite.Folder(t, map[string]string{"pub/two words.txt": "text"})
	for _, without := range [][]string{nil, {"SIZE", "MLSD", "MLST", "FEAT"}} {
		s, n := testsite.NewFTP(t, dir, without...), newNetwork(t, Config{})
		for _, path := range []string{"/", "/pub/", "/pub;type=d"} {
			expect(t, n, s.URL+path, "")
		}
		expect(t, n, s.URL+"/pub/two%20words.txt;type=i", "text")
		expect(t, n, s.URL+"/pub/gone.txt", "broken not-found")
		expect(t, n, s.URL+"/gone/", "broken not-found")
		if logins := s.Logins.Load(); logins != 1 {
			t.Errorf("without %v: %d logins", without, logins)
		}
		expect(t, n, strings.Replace(s.URL, "//", "//ann:right@", 1)+"/pub/", "")
		expect(t, n, strings.Replace(s.URL, "//", "//ann:wrong@", 1)+"/pub/", "broken ftp-error: the FTP server refuses the login")
	}
}

// scriptedFTP greets, and then replies to each command by its verb. It is silent on a reply of "".
func scriptedFTP(t *testing.T, greeting string, replies map[string]string) string {
	l := testsite.Listen(t)
	go func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				_, _ = io.WriteString(conn, greeting)
				for lines := bufio.NewScanner(conn); lines.Scan(); {
					verb, _, _ := strings.Cut(lines.Text(), " ")
					reply, ok := replies[verb]
					if !ok {
						reply = map[string]string{"USER": "230 in", "FEAT": "502 no", "TYPE": "200 ok", "PWD": `257 "/"`}[verb]
					}
					if reply != "" {
						_, _ = io.WriteString(conn, reply+"\r\n")
					}
				}
			}()
		}
	}()
	return "ftp://" + l.Addr().String()
}

func TestFTPServersThatMisbehave(t *testing.T) {
	const hello = "220 hello\r\n"
	n := newNetwork(t, Config{Timeout: 300 * time.Millisecond})
	expect(t, n, scriptedFTP(t, "", nil)+"/a", "broken timeout")
	expect(t, n, scriptedFTP(t, hello, map[string]string{"SIZE": ""})+"/a", "broken timeout")
	expect(t, n, scriptedFTP(t, "421 too many\r\n", nil)+"/a", "unverified rate-limited")
	expect(t, n, scriptedFTP(t, hello, map[string]string{"USER": "421 too many"})+"/a", "unverified rate-limited")
	expect(t, n, scriptedFTP(t, hello, map[string]string{"SIZE": "421 going down"})+"/a", "unverified rate-limited")
	expect(t, n, scriptedFTP(t, hello, map[string]string{"USER": "530 no"})+"/a", "broken ftp-error: the FTP server refuses anonymous")
	expect(t, n, scriptedFTP(t, hello, map[string]string{"CWD": "451 later"})+"/a/", "broken ftp-error: the FTP server answers 451")
}

func TestAnFTPServerThatRefusesUTF8(t *testing.T) {
	replies := map[string]string{"FEAT": "211-Features\r\n UTF8\r\n211 End", "OPTS": "500 no", "CWD": "250 ok"}
	expect(t, newNetwork(t, Config{}), scriptedFTP(t, "220 hello\r\n", replies)+"/pub/", "")
}
