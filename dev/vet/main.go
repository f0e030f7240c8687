// Command vet runs the analyzers of go vet on source alone. For another system,
// that is several times as quick as go vet, which first compiles every library.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/suite/vet"
)

func main() { multichecker.Main(vet.Suite...) }
