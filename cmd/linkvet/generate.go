package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// generated is something that is made from the flags, so that it is always in step with them.
type generated string

const (
	manPage      generated = "man"
	completeBash generated = "complete-bash"
	completeZsh  generated = "complete-zsh"
	completeFish generated = "complete-fish"
)

func (g generated) from(f *flags) string {
	return map[generated]func(*flags) string{manPage: manual, completeBash: bash, completeZsh: zsh, completeFish: fish}[g](f)
}

// argument says how to complete a flag's value: with words, with a path, or not at all.
func argument(flag *pflag.Flag) (takesOne bool, words string, isPath bool) {
	name, _ := pflag.UnquoteUsage(flag)
	m, _ := flag.Value.(menu)
	return name != "", strings.Join(m.words, " "), name == "FILE" || name == "DIR"
}

func bash(f *flags) string {
	var names, cases strings.Builder
	f.VisitAll(func(flag *pflag.Flag) {
		pattern := strings.TrimSuffix("--"+flag.Name+"|-"+flag.Shorthand, "|-")
		names.WriteString(" --" + flag.Name)
		switch takesOne, words, isPath := argument(flag); {
		case words != "":
			fmt.Fprintf(&cases, "    %s) COMPREPLY=($(compgen -W '%s' -- \"$2\")); return ;;\n", pattern, words)
		case takesOne && !isPath:
			fmt.Fprintf(&cases, "    %s) compopt +o default; return ;;\n", pattern)
		}
	})
	return fmt.Sprintf(`_linkvet() {
  COMPREPLY=()
  case $3 in
%s  esac
  if [[ $2 == -* ]]; then COMPREPLY=($(compgen -W '%s' -- "$2")); fi
}
complete -o default -F _linkvet linkvet
`, &cases, names.String()[1:])
}

func zsh(f *flags) string {
	escape := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`)
	var b strings.Builder
	b.WriteString("#compdef linkvet\n_arguments -s -S \\\n")
	f.VisitAll(func(flag *pflag.Flag) {
		_, usage := synopsis(flag)
		repeat, value := "", ""
		if _, isList := flag.Value.(list); isList {
			repeat = "*"
		}
		switch takesOne, words, isPath := argument(flag); {
		case words != "":
			value = ":value:(" + words + ")"
		case isPath:
			value = ":path:_files"
		case takesOne:
			value = ":value: "
		}
		for _, name := range strings.Fields(strings.TrimSuffix("--"+flag.Name+" -"+flag.Shorthand, " -")) {
			fmt.Fprintf(&b, "  '%s%s[%s]%s' \\\n", repeat, name, escape.Replace(usage), value)
		}
	})
	return b.String() + "  '*:input:_files'\n"
}

func fish(f *flags) string {
	var b strings.Builder
	f.VisitAll(func(flag *pflag.Flag) {
		_, usage := synopsis(flag)
		b.WriteString(strings.TrimSuffix("complete -c linkvet -l "+flag.Name+" -s "+flag.Shorthand, " -s "))
		switch takesOne, words, isPath := argument(flag); {
		case isPath:
			b.WriteString(" -r")
		case takesOne:
			fmt.Fprintf(&b, " -x -a '%s'", words)
		}
		fmt.Fprintf(&b, " -d '%s'\n", strings.ReplaceAll(usage, "'", `\'`))
	})
	return b.String()
}

// manual turns the help into a page for man(1).
func manual(f *flags) string {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace
	paragraphs := strings.Split(strings.TrimSpace(checkUsage), "\n\n")
	var b strings.Builder
	fmt.Fprintf(&b, ".TH LINKVET 1 \"\" \"linkvet %s\"\n.nh\n.ad l\n.SH NAME\nlinkvet \\- %s\n", version(), strings.ToLower(strings.TrimSuffix(paragraphs[0], ".")))
	for _, paragraph := range paragraphs[1:] {
		title, text, _ := strings.Cut(paragraph, ":")
		if rows, isTable := strings.CutPrefix(text, "\n"); isTable {
			text = ""
			for row := range strings.Lines(rows) {
				command, meaning, _ := strings.Cut(strings.TrimSpace(row), "  ")
				text += ".TP\n.B " + command + "\n" + strings.TrimSpace(meaning) + "\n"
			}
		}
		fmt.Fprintf(&b, ".SH %s\n%s\n", strings.ToUpper(title), escape(strings.TrimSpace(text)))
	}
	b.WriteString(".SH OPTIONS\n")
	for _, g := range f.groups {
		fmt.Fprintf(&b, ".SS %s\n", g.Name())
		g.VisitAll(func(flag *pflag.Flag) {
			name, usage := synopsis(flag)
			fmt.Fprintf(&b, ".TP\n.B %s\n%s\n", escape(name), escape(usage))
		})
	}
	return b.String()
}
