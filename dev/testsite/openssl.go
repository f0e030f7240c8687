package testsite

import (
	"bufio"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// OpenSSL starts a TLS 1.2 server for what crypto/tls will not serve, or skips the test if there is no openssl. It returns
// the origin, and the PEM file of a self-signed RSA certificate with that serial number. The path /reneg renegotiates.
func OpenSSL(t testing.TB, serial string, flags ...string) (origin, certificate string) {
	if _, err := exec.LookPath("openssl"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	key, certificate := filepath.Join(dir, "key.pem"), filepath.Join(dir, "certificate.pem")
	must(t, exec.Command("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "90", "-subj", "/CN=fixture", "-set_serial", serial,
		"-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate).Run())
	server := exec.CommandContext(t.Context(), "openssl",
		append([]string{"s_server", "-accept", "127.0.0.1:0", "-msg", "-tls1_2", "-key", key, "-cert", certificate}, flags...)...)
	output, err := server.StdoutPipe()
	must(t, err)
	input, err := server.StdinPipe()
	must(t, err)
	server.Stderr = server.Stdout
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // it was killed
	var said []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		said = append(said, lines.Text())
		if address, ok := strings.CutPrefix(lines.Text(), "ACCEPT "); ok {
			go answerThrough(input, lines)
			return "https://" + address, certificate
		}
	}
	t.Fatal("openssl s_server did not start:", said)
	return "", ""
}

// answerThrough follows what s_server prints, and types its commands and a page.
func answerThrough(input io.Writer, lines *bufio.Scanner) {
	for isRenegotiating := false; lines.Scan(); {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, "GET /reneg "):
			isRenegotiating = true
			_, _ = io.WriteString(input, "r\n")
		case strings.HasPrefix(line, "GET "), isRenegotiating && strings.HasPrefix(line, ">>>") && strings.HasSuffix(line, "Finished"):
			isRenegotiating = false
			_, _ = io.WriteString(input, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: text/html\r\nContent-Length: 17\r\n\r\n<p id=a>Hello</p>")
		}
	}
}
