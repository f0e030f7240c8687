package journal

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/linkvet/linkvet/crawl"
	. "github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/internal/visit"
	"github.com/linkvet/linkvet/report"
)

var someRun = Run{"1.0", []string{"a"}}

func newName(t *testing.T) string { return filepath.Join(t.TempDir(), "journal") }

func check(t *testing.T, name string, o crawl.Options, start string) *report.Report {
	t.Helper()
	j, err := Open(name, someRun)
	if err != nil {
		t.Fatal(err)
	}
	o.Inputs, o.KeepAll, o.RetryWait = []string{start}, true, time.Millisecond
	o.OpenVisitor = func(context.Context, visit.Policy) (visit.Visitor, error) { return j.Wrap(visit.Visit), nil }
	r, err := crawl.Run(t.Context(), o)
	if unwritten := j.Close(); err != nil || unwritten != nil {
		t.Fatal(err, unwritten)
	}
	return r
}

func expectSame(t *testing.T, got, want *report.Report) {
	t.Helper()
	if got.Summary != want.Summary || !reflect.DeepEqual(got.Findings, want.Findings) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func contentOf(t *testing.T, name string) []byte {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t *testing.T, name string, data []byte) {
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatMayHaveChangedIsAskedAgain(t *testing.T) {
	s, name := New(t), newName(t)
	s.Add("/good", Reply(200, `<p id=a><a href="#b">B</a>`))
	s.Add("/a.pdf", Reply(200, PDF([]string{"from-pdf"}), "Content-Type", "application/pdf"))
	s.Add("/moved", Redirect(301, "/good"))
	s.Add("/detour", Redirect(302, "/good"))
	s.Add("/members", Reply(200, `<title>Log in</title><form method=post><input name=u><input type=password name=p></form>`))
	s.Add("/gate", Redirect(301, "/login"))
	s.Add("/cookie", Reply(200, "", "Set-Cookie", "id=secret"))
	s.Add("/password", Page(strings.Replace(s.URL, "//", "//ann:secret@", 1)+"/inner"))
	start := s.Add("/", Page("good#a", "good#c", "a.pdf#page=2", "moved", "detour", "members", "gate", "cookie", "password", "gone"))
	want := check(t, name, crawl.Options{}, start)
	expectSame(t, check(t, name, crawl.Options{}, start), want)
	for count, paths := range map[int]string{1: "/ /good /a.pdf /moved", 2: "/robots.txt /detour /members /gate /cookie /password /gone"} {
		for path := range strings.FieldsSeq(paths) {
			if s.Count(path) != count {
				t.Errorf("%s was requested %d times, not %d", path, s.Count(path), count)
			}
		}
	}
}

func TestNoSecretIsWritten(t *testing.T) {
	s, name := New(t), newName(t)
	s.Add("/a", Reply(200, "", "Set-Cookie", "id=secret"))
	start := s.Add("/", Reply(200, Links("a"), "Set-Cookie", "id=secret"))
	check(t, name, crawl.Options{Header: http.Header{"X-Token": {"secret"}}}, start)
	j, err := Open(name, someRun)
	if err != nil || j.Len() != 1 {
		t.Fatal("only the second page with the cookie should be there", err)
	}
	defer j.Close()
	for k := range j.earlier {
		if r, ok := j.replay(k); !ok || strings.Contains(fmt.Sprint(r, r.Document, string(contentOf(t, name))), "secret") {
			t.Errorf("%+v", r)
		}
	}
}

func TestAReplayIsNotPaced(t *testing.T) {
	s, name := New(t), newName(t)
	s.Add("/a", Page("b"))
	s.Add("/b", Page())
	s.Add("/sitemap.xml", Reply(200, "<urlset/>", "Content-Type", "text/xml"))
	start, o := s.Add("/", Page("a", "b")), crawl.Options{IgnoreRobots: true}
	want := check(t, name, o, start)
	o.RateLimit, o.MaxTime = 1.0/3600, time.Minute
	expectSame(t, check(t, name, o, start), want)
}

func TestAReplayIsNoSignThatTheHostIsUp(t *testing.T) {
	s, name := New(t), newName(t)
	start, o := s.Add("/", Page("a")), crawl.Options{IgnoreRobots: true}
	check(t, name, o, start)
	for _, path := range []string{"/", "/a", "*"} {
		s.Add(path, Reply(500, ""))
	}
	if r := check(t, name, o, start); r.Fails(false) || r.Complete || s.Count("/") < 2 {
		t.Errorf("the witness was asked for %d times: %+v", s.Count("/")-1, r)
	}
}

func TestAFileMayEndAnywhere(t *testing.T) {
	s, name := New(t), newName(t)
	s.Add("/a", Page("gone", "#gone"))
	start := s.Add("/", Page("a"))
	want, whole := check(t, name, crawl.Options{}, start), contentOf(t, name)
	for size := 0; size < len(whole); size += 1 + size/8 {
		for _, cut := range [][]byte{whole[:size], whole[:len(whole)-size]} {
			write(t, name, cut)
			expectSame(t, check(t, name, crawl.Options{}, start), want)
			before := s.Count("/a")
			if expectSame(t, check(t, name, crawl.Options{}, start), want); s.Count("/a") != before {
				t.Errorf("what was written after byte %d is lost", len(cut))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	name, notes := newName(t), newName(t)
	write(t, notes, []byte("notes"))
	expect := func(name string, run Run, want string) {
		if _, err := Open(name, run); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	j, err := Open(name, someRun)
	if err != nil {
		t.Fatal(err)
	}
	expect(name, someRun, "another run is using it")
	j.Close()
	expect(name, Run{"1.0.1", someRun.Inputs}, "another version")
	expect(name, Run{"1.0", []string{"b"}}, "other inputs")
	expect(t.TempDir(), someRun, "not a plain file")
	if expect(notes, someRun, "not a journal"); string(contentOf(t, notes)) != "notes" {
		t.Error("another file was changed")
	}
}

func FuzzScan(f *testing.F) {
	f.Add("\x10\x00\x00\x00\x55\x4b\xbb\xec" + strings.Repeat("\x00", 20))
	f.Fuzz(func(t *testing.T, data string) {
		var last int64
		end, err := scan(strings.NewReader(data), 0, int64(len(data)), func(_ key, at extent) { last = at.offset + int64(at.size) })
		if err != nil || end != last || end > int64(len(data)) {
			t.Error(end, last, err)
		}
	})
}
