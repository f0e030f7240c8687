package links

import (
	"strings"

	"github.com/linkvet/linkvet/internal/dialect"
	"github.com/linkvet/linkvet/internal/words"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// A source often shows an address that its reader is to put their own in place of, or to open on their own computer.

var (
	illustration = report.Skipped.Because(report.Example, "the address is one for examples, or on the reader's own computer")
	// An address by number is requested, since a check may well have a server there.
	noLocalServer = &dialect.Ruling{Verdict: illustration, Excuses: report.Connection}
)

// isExampleName follows RFC 2606 and RFC 6761.
func isExampleName(host string) bool {
	labels := strings.Split(strings.TrimSuffix(host, "."), ".")
	last := len(labels) - 1
	return words.List("localhost example test invalid").Has(labels[last]) || last > 0 && labels[last-1] == "example" && words.List("com org net").Has(labels[last])
}

func isReadersComputer(u uriresolve.URL) bool {
	return words.List("127.0.0.1 0.0.0.0 [::1]").Has(u.Host())
}
