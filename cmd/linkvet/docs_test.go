package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/linkvet/linkvet/report"
)

func readDoc(t *testing.T, name string) string {
	text, err := readText("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func TestTheFlagReferenceIsInStepWithHelp(t *testing.T) {
	page := readDoc(t, "flags.md")
	want, _, _ := strings.Cut(page, "\n## ")
	_, flags := newSettings()
	for _, g := range flags.groups {
		want += "\n## " + g.Name() + "\n\n| Flag | Effect |\n|---|---|\n"
		g.VisitAll(func(flag *pflag.Flag) {
			name, usage := synopsis(flag)
			want += fmt.Sprintf("| `%s` | %s |\n", name, usage)
		})
	}
	if *update {
		if err := os.WriteFile("../../docs/flags.md", []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		t.Error("docs/flags.md differs from --help; go test ./cmd/linkvet -update rewrites it")
	}
}

func TestEachReasonIsInTheDocs(t *testing.T) {
	page := strings.ReplaceAll(readDoc(t, "verdicts.md"), "`", "")
	for _, reason := range report.Reasons() {
		if row := fmt.Sprintf("| %s | %s | %s |", reason, reason.Meaning(), reason.Advice()); !strings.Contains(page, row) {
			t.Errorf("docs/verdicts.md lacks %s", row)
		}
	}
}

func TestWhatAFoundConfigMayNotSetExists(t *testing.T) {
	flags := checkCommand().flags
	page := readDoc(t, "settings.md")
	for _, name := range onlyIfNamed {
		if flags.Lookup(name) == nil || !strings.Contains(page, "`"+name+"`") {
			t.Errorf("%s is no flag, or docs/settings.md does not name it", name)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("exclude = ['a']\nseverity.moved = 'ok'\n[hosts.'a.example']\nheader = { A = 'b' }\n[[x]]\ny = [{ z = 1 }]")
	f.Fuzz(func(t *testing.T, text string) {
		assignments, _ := parseTOML(configName, text)
		s, flags := newSettings()
		flags.bind(pflag.NewFlagSet("linkvet", pflag.ContinueOnError))
		for _, a := range assignments {
			_ = s.assign(flags.FlagSet, a) // most are wrong
		}
		if s.outputs != nil || s.audit.fix || s.history.stateFile != "" || s.visit.browser != "" {
			t.Errorf("a config that was not named can write a file or run a program:\n%s", text)
		}
	})
}
