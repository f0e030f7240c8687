// Package chromium holds linkvet's reading of pages and of servers' answers against Chromium's.
package chromium

import (
	"context"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/internal/render"
)

// start returns a tab of a Chromium that can reach 127.0.0.1 and nothing else.
func start(t *testing.T, options ...chromedp.ExecAllocatorOption) context.Context {
	program := testsite.Browser(t, render.Find)
	// The path of t.TempDir may be too long for Chromium's socket.
	scratch, err := os.MkdirTemp("", "linkvet")
	check(t, err)
	options = append(options, chromedp.ExecPath(program), chromedp.Env("TMPDIR="+scratch), chromedp.Headless, chromedp.NoFirstRun,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("password-store", "basic"))
	for _, flag := range []string{"no-proxy-server", "disable-background-networking", "disable-component-update", "disable-gpu", "disable-dev-shm-usage", "use-mock-keychain"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tab, cancel := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	t.Cleanup(func() { cancel(); stop(); os.RemoveAll(scratch) })
	check(t, chromedp.Do(tab))
	return tab
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
