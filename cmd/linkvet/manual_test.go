package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

var escapeMarkdown = strings.NewReplacer(`\`, `\\`, "_", `\_`, "*", `\*`, "[", `\[`, "<", `\<`).Replace

// description turns the paragraphs of a help text into Markdown, each under the title that it starts with.
func description(c *command) string {
	text := c.Short + ".\n"
	for paragraph := range strings.SplitSeq(c.Long, "\n\n") {
		title, body, _ := strings.Cut(paragraph, ":")
		if strings.HasPrefix(body, "\n") {
			body = "```" + body + "\n```"
		} else {
			body = escapeMarkdown(strings.TrimSpace(body))
		}
		text += "\n### " + title + "\n" + body + "\n"
	}
	return text
}

func TestTheManualPageIsInStepWithHelp(t *testing.T) {
	c := checkCommand()
	c.Long, c.DisableAutoGenTag = description(c), true
	c.flags.VisitAll(func(flag *pflag.Flag) {
		// Cobra prints the default after each flag, where the name of its value says more.
		placeholder, usage := pflag.UnquoteUsage(flag)
		flag.Usage = "\n> " + escapeMarkdown(usage) // a quotation is set below its flag, and indented
		if placeholder != "" {
			flag.DefValue, flag.Value = placeholder, value(nil)
		} else {
			flag.DefValue = "true"
		}
	})
	var page strings.Builder
	date := time.Unix(0, 0).UTC()
	if err := doc.GenMan(c.Command, &doc.GenManHeader{Source: "linkvet " + versionMark, Date: &date}, &page); err != nil {
		t.Fatal(err)
	}
	// Cobra insists on a date, but the version tells the page's age.
	want := strings.Replace(page.String(), date.Format("Jan 2006"), "", 1)
	if *update {
		if err := os.WriteFile("linkvet.1", []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if strings.ReplaceAll(manual, "\r\n", "\n") != want {
		t.Error("linkvet.1 differs from --help; go test ./cmd/linkvet -update rewrites it")
	}
}
