package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/uriresolve"
)

const configName = "linkvet.toml"

// A config that merely lies in a checkout may be a stranger's. It sets nothing that
// writes a file, runs a program, lifts a guard, or decides where secrets go.
var onlyIfNamed = []string{
	"output", "state", "resume", "update-baseline", "fix", "render", "browser", "archive", "allow-private", "cookie-jar", "proxy", "archive-api",
	"login", "login-field", "allow-action", "resolve", "nats", "nats-creds", "nats-ca", "nats-cert", "nats-key",
}

// loosenTLS lists the keys that such a config may set only in a run that has no secret to lose.
var loosenTLS = []string{"insecure", "ca-file"}

// mayHoldSecret lists the keys in which ${NAME} stands for an environment variable.
var mayHoldSecret = []string{"header", "basic-auth", "login-field", "proxy", "nats"}

// hostSettings are one [hosts."name"] table.
type hostSettings struct {
	crawl.HostOptions
	access
	flags *pflag.FlagSet
}

func newHostSettings() *hostSettings {
	h := &hostSettings{flags: pflag.NewFlagSet("", pflag.ContinueOnError)}
	h.flags.Var(many(&h.headers, text), "header", "")
	h.flags.StringVar(&h.login, "basic-auth", "", "")
	h.flags.Var(statuses(&h.Accept), "accept", "")
	h.flags.Var(one(&h.RateLimit, rate), "rate-limit", "")
	h.flags.Var(one(&h.Concurrency, atLeast(1)), "host-concurrency", "")
	return h
}

// readConfig gives the flags that have no value yet that of the config.
func (s *settings) readConfig(f *flags) error {
	file := cmp.Or(s.config, configName)
	s.audit.mayFixSources = s.config != "" || f.Changed("sources")
	text, err := readText(file)
	if s.config == "" && errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat("lychee.toml"); err == nil && !s.quiet {
			say("lychee.toml is not read; put its settings in " + configName + " (docs/switching.md has the names)")
		}
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", file, plain(err))
	}
	assignments, err := parseTOML(file, text)
	if err != nil {
		return err
	}
	for _, a := range assignments {
		if err := s.assign(f.FlagSet, a); errors.Is(err, errNotNamed) {
			say(fmt.Sprintf("%s:%d: %v", file, a.line, err))
		} else if err != nil {
			return fmt.Errorf("%s:%d: %w", file, a.line, err)
		}
	}
	return nil
}

var errNotNamed = errors.New("was ignored, since it counts only in a config that is named with --config")

func (s *settings) assign(flags *pflag.FlagSet, a assignment) (err error) {
	key := a.key
	if key[0] == "hosts" {
		if len(key) < 3 {
			return errors.New(`write the settings of a host under [hosts."example.com"]`)
		}
		if flags, err = s.flagsOfHost(key[1]); err != nil {
			return err
		}
		key = key[2:]
	}
	name, flag := key[0], flags.Lookup(key[0])
	switch joint := map[string]string{"header": ": ", "login-field": "=", "severity": "="}[name]; {
	case flag == nil && a.key[0] == "hosts" && len(key) > 1:
		return errors.New(`put a host's name in quotes, as in [hosts."example.com"]`)
	case flag == nil || !isSetting(name) || name == "config":
		return unknownKey(flags, name, len(key) > 1)
	case len(key) == 2 && joint != "" && len(a.values) == 1: // as in severity = { moved = "ok" }
		a.values = []string{key[1] + joint + a.values[0]}
	case len(key) > 1:
		return fmt.Errorf("%s is no table", name)
	}
	hasVariable := slices.Contains(mayHoldSecret, name) && strings.Contains(strings.Join(a.values, ""), "${")
	switch {
	case flag.Changed:
		return nil
	case s.config == "" && (hasVariable || slices.Contains(onlyIfNamed, name) || slices.Contains(loosenTLS, name) && givesSecret(flags)):
		return fmt.Errorf("%s %w", name, errNotNamed)
	case hasVariable:
		err = expandVariables(a.values)
	}
	if err = cmp.Or(err, set(flag, a.values)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func givesSecret(f *pflag.FlagSet) bool {
	return f.Changed("header") || f.Changed("basic-auth") || f.Changed("cookie-jar") || f.Changed("login-field") ||
		slices.ContainsFunc(f.Args(), func(input string) bool { return uriresolve.Redact(input) != input })
}

func unknownKey(flags *pflag.FlagSet, name string, isTable bool) error {
	switch near := nearest(flags, name); {
	case near != "" && near != name:
		return fmt.Errorf("unknown key %q; did you mean %q?", name, near)
	case isTable:
		return fmt.Errorf(`unknown table %q; a host's settings go under [hosts."example.com"]`, name)
	case flags.Lookup("offline") == nil:
		return fmt.Errorf("unknown key %q; a host takes header, basic-auth, accept, rate-limit and host-concurrency", name)
	}
	return fmt.Errorf("unknown key %q (the keys are the flags of --help)", name)
}

func (s *settings) flagsOfHost(name string) (*pflag.FlagSet, error) {
	u, flaw := uriresolve.Parse(name)
	key := u.Origin()
	if !strings.Contains(name, "://") {
		u, flaw = uriresolve.Parse("https://" + name)
		key = u.HostPort()
	}
	if flaw != nil || u.Path() != "/" || strings.ContainsAny(name, "*@?#") {
		return nil, fmt.Errorf("%q is not a plain host, such as example.com or http://localhost:8080", name[strings.LastIndexByte(name, '@')+1:])
	}
	if s.hosts[key] == nil {
		s.hosts[key] = newHostSettings()
	}
	return s.hosts[key].flags, nil
}

func expandVariables(values []string) (err error) {
	variable := regexp.MustCompile(`\$\{\w+\}`)
	for i, v := range values {
		values[i] = variable.ReplaceAllStringFunc(v, func(reference string) string {
			name := reference[2 : len(reference)-1]
			if os.Getenv(name) == "" {
				err = fmt.Errorf("the environment variable %s is not set", name)
			}
			return os.Getenv(name)
		})
	}
	return err
}
