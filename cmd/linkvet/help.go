package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// help returns the text for the arguments that asked for it: all flags for --help, and the common ones for -h.
func (c *command) help(args []string) string {
	var b strings.Builder
	b.WriteString(c.Short + ".\n")
	if c.Example != "" {
		b.WriteString("\nExamples:\n" + c.Example + "\n")
	}
	if c.common != nil && !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--help") }) {
		b.WriteString("\nCommon flags:\n")
		for _, name := range c.common {
			b.WriteString(flagHelp(c.flags.Lookup(name)))
		}
		return b.String() + "\nlinkvet --help shows all flags, the other commands and the exit statuses.\n"
	}
	b.WriteString("\n" + c.Long + "\n")
	for _, g := range c.flags.groups {
		fmt.Fprintf(&b, "\n%s:\n", g.Name())
		g.VisitAll(func(flag *pflag.Flag) { b.WriteString(flagHelp(flag)) })
	}
	return b.String()
}

// synopsis returns a flag as help shows it, and its description.
func synopsis(flag *pflag.Flag) (name, usage string) {
	value, usage := pflag.UnquoteUsage(flag)
	name = strings.TrimSpace("--" + flag.Name + " " + value)
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	return name, usage
}

// flagHelp returns the lines of one flag, wrapped to fit a terminal.
func flagHelp(flag *pflag.Flag) (lines string) {
	const indent, width = 26, 80
	name, text := synopsis(flag)
	line := "  " + name
	for i, word := range strings.Fields(text) {
		if len(line)+1+len(word) > width || i == 0 && len(line) >= indent-1 {
			lines, line = lines+line+"\n", ""
		}
		line = fmt.Sprintf("%-*s %s", indent-1, line, word)
	}
	return lines + line + "\n"
}
