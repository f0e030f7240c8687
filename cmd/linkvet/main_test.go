package main

import (
	"errors"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/linkvet/linkvet/dev/testsite"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"linkvet": main}) }

func TestScripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status,
			"serve":  func(ts *testscript.TestScript, _ bool, args []string) { serve(t, ts, args[0], args[1]) },
			"await":  await,
			// crlines FILE LINE... writes lines that end in a lone CR.
			"crlines": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(args[1:], "\r")+"\r"), 0o644))
			},
		},
	})
}

// status runs a command and checks its exit status: status N COMMAND...
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// serve serves a folder on loopback, and puts its URL in a variable. A file
// NAME.status gives NAME that status. /hang never answers, /private wants the
// login ann:secret, and /cookie wants the cookie session=1.
func serve(t *testing.T, ts *testscript.TestScript, variable, dir string) {
	dir, hanging := ts.MkAbs(dir), ts.MkAbs("hanging")
	s := testsite.New(t)
	s.Add("*", func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		text, _ := os.ReadFile(filepath.Join(dir, r.URL.Path+".status"))
		switch status, err := strconv.Atoi(strings.TrimSpace(string(text))); {
		case err == nil:
			w.WriteHeader(status)
		case r.URL.Path == "/hang":
			_ = os.WriteFile(hanging, nil, 0o644) // await tells if this fails
			testsite.Hang(w, r)
		case r.URL.Path == "/private" && password != "secret", r.URL.Path == "/cookie" && r.Header.Get("Cookie") != "session=1":
			w.WriteHeader(http.StatusUnauthorized)
		default:
			http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
		}
	})
	ts.Setenv(variable, s.URL)
}

// await waits for a file to exist.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for range 3000 {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("%s never appeared", args[0])
}

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")
