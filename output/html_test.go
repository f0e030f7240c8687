package output_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/linkvet/linkvet/dev/testsite"
	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/render"
	"github.com/linkvet/linkvet/output"
	"github.com/linkvet/linkvet/report"
)

// A step acts on the page, after which an expression must come to a value.
type step struct {
	action           chromedp.Action[chromedp.Void]
	expression, want string
}

const (
	count   = `document.getElementById("count").textContent`
	cards   = `document.querySelectorAll("#list article").length`
	heading = `document.querySelector("#list h3").textContent`
	list    = `document.getElementById("list").textContent`
)

var look = chromedp.Steps()

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

func press(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Steps(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(kb.Enter))
}

func script(code string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := chromedp.Evaluate[bool](code+"; true")(ctx, t)
		return err
	})
}

func search(words string) chromedp.Action[chromedp.Void] {
	return script(fmt.Sprintf(`form.elements.query.value = %q; form.dispatchEvent(new Event("input"))`, words))
}

// printOut keeps what the paper had, as printed, since the page drops it afterwards.
var printOut = chromedp.Steps(
	script(`addEventListener("beforeprint", () => window.printed = document.getElementById("paper").cloneNode(true))`),
	chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := chromedp.PrintToPDF()(ctx, t)
		return err
	}))

func open(t *testing.T, r *report.Report) chromedp.Action[chromedp.Void] {
	r.Sort()
	file := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(file, write(t, r, output.HTML, output.Style{}), 0o644); err != nil {
		t.Fatal(err)
	}
	return chromedp.Navigate(string(fetch.FileURL(file)))
}

func TestTheHTMLReportInABrowser(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testsite.Browser(t, render.Find)), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	for _, scenario := range []func(*testing.T) []step{hostileText, searching, narrowingAndBack, printing, hundredThousandPlaces} {
		for _, step := range scenario(t) {
			if err := chromedp.Do(ctx, step.action); err != nil {
				t.Fatalf("before %s: %v", step.expression, err)
			}
			// Going back and showing all finish after the action has returned.
			got, err := "", error(nil)
			for end := time.Now().Add(10 * time.Second); got != step.want && time.Now().Before(end); {
				got, err = chromedp.Run(ctx, chromedp.Evaluate[string]("String("+step.expression+")"))
			}
			if got != step.want {
				t.Fatalf("%s: got %q, %v; want %q", step.expression, got, err, step.want)
			}
		}
	}
}
