package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/linkvet/linkvet/dev/testsite"
)

// This runs the command, since only its go:debug line lets a negative serial number pass.
func TestOldTLSThatBrowsersAccept(t *testing.T) {
	for name, c := range map[string]struct {
		serial, path string
		flags        []string
	}{
		"RSA key exchange": {"1", "/", []string{"-cipher", "AES128-GCM-SHA256"}},
		"renegotiation":    {"1", "/reneg", nil},
		"negative serial":  {"-5", "/", nil},
	} {
		t.Run(name, func(t *testing.T) {
			origin, certificate := testsite.OpenSSL(t, c.serial, c.flags...)
			command := exec.Command("linkvet", "-", "-v", "-f", "json", "--ca-file", certificate)
			command.Stdin = strings.NewReader(origin + c.path)
			if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), `"status": "ok"`) {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}
