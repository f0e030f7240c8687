package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/linkvet/linkvet/internal/typo"
)

// flags is a flag set whose help comes in groups.
type flags struct {
	*pflag.FlagSet
	groups []*pflag.FlagSet
}

func (f *flags) group(title string) *pflag.FlagSet {
	g := pflag.NewFlagSet(title, pflag.ContinueOnError)
	g.SortFlags = false
	f.groups = append(f.groups, g)
	return g
}

// bind puts the flags of all groups into the set that a command parses.
func (f *flags) bind(all *pflag.FlagSet) {
	f.FlagSet = all
	for _, g := range f.groups {
		f.AddFlagSet(g)
	}
}

// reword turns an error of the parser into one that helps, and quotes no secret.
func (f *flags) reword(err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		// The library's own message would repeat a value that follows a short flag.
		name := unknown.GetSpecifiedName()
		if unknown.GetSpecifiedShortnames() != "" {
			return fmt.Errorf("unknown flag -%s (see --help)", name)
		}
		if near := nearest(f.FlagSet, name); near != "" {
			return fmt.Errorf("unknown flag --%s; did you mean --%s?", name, near)
		}
		return fmt.Errorf("unknown flag --%s (see --help)", name)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	return err
}

// nearest returns the flag that name is likely a slip for, or "".
func nearest(f *pflag.FlagSet, name string) (near string) {
	best := min(len(name)/3, 3) + 1
	f.VisitAll(func(flag *pflag.Flag) {
		if d := typo.Distance(strings.ToLower(name), flag.Name, best-1); d < best {
			near, best = flag.Name, d
		}
	})
	return near
}

// isSetting reports whether a flag may also come from the environment or a config.
func isSetting(name string) bool { return name != "help" && name != "version" && name != "generate" }

// readEnvironment gives each flag that was not given the value of LINKVET_ITS_NAME. A list has one value a line.
func (f *flags) readEnvironment() (err error) {
	f.VisitAll(func(flag *pflag.Flag) {
		variable := "LINKVET_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		text := os.Getenv(variable)
		if text == "" || flag.Changed || !isSetting(flag.Name) || err != nil {
			return
		}
		values := []string{text}
		if _, isList := flag.Value.(list); isList {
			values = strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
		}
		if flag.Changed, err = true, set(flag, values); err != nil {
			err = fmt.Errorf("%s: %w", variable, err)
		}
	})
	return err
}

func set(flag *pflag.Flag, values []string) error {
	if _, isList := flag.Value.(list); !isList && len(values) != 1 {
		return errors.New("it takes one value, not a list")
	}
	for _, v := range values {
		if err := flag.Value.Set(v); err != nil && flag.Value.Type() == "bool" {
			return errors.New("it is true or false")
		} else if err != nil {
			return err
		}
	}
	return nil
}
