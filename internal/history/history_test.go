package history

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/linkvet/linkvet/report"
)

// TestMain turns the test binary into a process that saves without end, if asked to.
func TestMain(m *testing.M) {
	name := os.Getenv("SAVE_FOREVER")
	if name == "" {
		os.Exit(m.Run())
	}
	s, err := OpenState(context.Background(), name)
	for err == nil {
		s.content.Failing = map[string]failure{}
		for i := range savedEntries {
			s.content.Failing[fmt.Sprint("https://example.com/", i)] = failure{Runs: 1}
		}
		err = s.Save()
		fmt.Println("saved")
	}
	panic(err)
}

const savedEntries = 500

func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func TestAKillWhileSavingLeavesTheFileWhole(t *testing.T) {
	name, random := filepath.Join(t.TempDir(), "state.json"), rand.New(rand.NewPCG(1, 2))
	for range 60 {
		saver := exec.Command(os.Args[0])
		saver.Env = append(os.Environ(), "SAVE_FOREVER="+name)
		output, err := saver.StdoutPipe()
		if err != nil || saver.Start() != nil || !bufio.NewScanner(output).Scan() {
			t.Fatal("the saver did not start", err)
		}
		time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
		_ = saver.Process.Kill()
		_ = saver.Wait()

		s := must[*State](t)(OpenState(t.Context(), name))
		s.Close()
		if files, _ := os.ReadDir(filepath.Dir(name)); len(s.content.Failing) != savedEntries || len(files) != 1 {
			t.Fatalf("%d entries, and files %v", len(s.content.Failing), files)
		}
	}
}

func TestALockKeepsRunsApart(t *testing.T) {
	defer func(d time.Duration) { lockWait = d }(lockWait)
	name := filepath.Join(t.TempDir(), "state.json")
	first := must[*State](t)(OpenState(t.Context(), name))
	lockWait = 100 * time.Millisecond
	if _, err := OpenState(t.Context(), name); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Fatalf("got %v", err)
	}
	lockWait, first.content.Incomplete = time.Minute, true
	time.AfterFunc(100*time.Millisecond, func() {
		_ = first.Save() // the second run tells if this fails
		first.Close()
	})
	second := must[*State](t)(OpenState(t.Context(), name))
	if second.Close(); !second.content.Incomplete {
		t.Error("the second run did not see what the first saved")
	}
}

func TestEachReleasedVersionOpensWhole(t *testing.T) {
	samples, _ := filepath.Glob("testdata/*.json")
	if len(samples) != schemas[baselineKind]+schemas[stateKind] {
		t.Errorf("each kind needs a sample of each schema: %v", samples)
	}
	for _, sample := range samples {
		want := must[[]byte](t)(os.ReadFile(sample))
		name := filepath.Join(t.TempDir(), "file")
		// As an editor on Windows may leave it.
		err := os.WriteFile(name, append([]byte("\ufeff"), bytes.ReplaceAll(want, []byte("\n"), []byte("\r\n"))...), 0o644)
		if err == nil && strings.Contains(sample, "state") {
			s := must[*State](t)(OpenState(t.Context(), name))
			err = s.Save()
			s.Close()
		} else if err == nil {
			b := must[*Baseline](t)(OpenBaseline(t.Context(), name, true))
			err = b.Save()
			b.Close()
		}
		if got, _ := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: %v\n%s", sample, err, got)
		}
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "damaged", "null": "damaged", "{}": "damaged", `{"linkvet": "state", "schema": 1`: "damaged",
		"{\n<<<<<<< HEAD": "line 2", `{"linkvet": "state", "schema": 1} {}`: "damaged", `{"linkvet": "state", "schema": 1, "x": 1}`: "damaged",
		`{"linkvet": "state", "schema": 1, "failing": []}`: "damaged", `{"failing": [], "linkvet": "state", "schema": 9}`: "newer",
	} {
		name := filepath.Join(t.TempDir(), "file")
		_ = os.WriteFile(name, []byte(text), 0o644) // else the file opens, and the test fails
		if _, err := OpenState(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// TestNights gives one link a verdict each night, and compares what fails the run.
func TestNights(t *testing.T) {
	verdicts := map[rune]report.Verdict{
		'4': report.Broken.Because(report.NotFound, ""), 't': report.Broken.Because(report.Timeout, ""), 'w': report.Warning.Because(report.Moved, ""),
		'n': report.Unverified.Because(report.NoNetwork, ""), 'b': report.Unverified.Because(report.Blocked, ""), 'x': report.Skipped.Because(report.Offline, ""),
	}
	for _, c := range []struct {
		rules        Rules
		nights, want string
	}{
		{Rules{FailAfter: 2}, "t.t.tt4t", ".....!!!"},
		{Rules{FailAfter: 1}, "t.", "!."},
		{Rules{FailAfter: 3, OnlyNew: true}, "tnttt.4", "...!..!"},
		{Rules{FailAfter: 2, OnlyNew: true}, "4nbx4t4w4", "!.......!"},
		{Rules{FailAfter: 2, OnlyNew: true, Strict: true}, "ww44.b", "!.!..!"},
	} {
		name, got := filepath.Join(t.TempDir(), "state.json"), ""
		for _, night := range c.nights {
			r := &report.Report{Complete: true, Pages: []report.Page{{Name: "index.html"}}}
			if night != '.' {
				r.Findings = []report.Finding{{URL: "https://example.com/", Verdict: verdicts[night], Sources: []report.Source{{Page: "index.html", Line: 1}}}}
			}
			s := must[*State](t)(OpenState(t.Context(), name))
			s.Apply(r, c.rules)
			if err := s.Save(); err != nil {
				t.Fatal(err)
			}
			s.Close()
			got += map[bool]string{true: "!", false: "."}[r.Fails(c.rules.Strict)]
		}
		if got != c.want {
			t.Errorf("%+v %s: got %s, want %s", c.rules, c.nights, got, c.want)
		}
	}
}

func TestTheCacheForgets(t *testing.T) {
	s := &State{now: time.Unix(1e9, 0)}
	cache := s.Cache(time.Hour)
	if cache.Add("a"); cache.Has("a") {
		t.Error("a run reuses its own answer")
	}
	if s.now = s.now.Add(59 * time.Minute); !s.Cache(time.Hour).Has("a") {
		t.Error("a recent answer is not reused")
	}
	if s.now = s.now.Add(time.Minute); s.Cache(time.Hour).Has("a") {
		t.Error("an old answer is reused")
	}
}
