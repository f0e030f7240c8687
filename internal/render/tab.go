package render

import (
	"context"
	_ "embed"
	"errors"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	intercept "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

//go:embed settle.js
var settleScript string

// A tab loads one page after another.
type tab struct {
	ctx     context.Context
	close   context.CancelFunc
	ready   bool
	loading atomic.Pointer[load]
}

// newTab opens a window of its own. A hidden tab is quicker, but draws no frames, which many scripts wait for.
func newTab(browser context.Context) *tab {
	t := new(tab)
	t.ctx, t.close = chromedp.NewContext(browser, chromedp.WithRuntimeDisabled())
	return t
}

// on runs handle for each event of a kind, until the tab closes.
func on[E any](t *tab, event cdp.Event[E], handle func(E)) {
	events := chromedp.Events(t.ctx, event)
	go func() {
		for e, err := range events {
			if err == nil {
				go handle(e)
			}
		}
	}()
}

func call[P, R any](command cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := cdp.Call(ctx, t, command, params)
		return err
	})
}

func (t *tab) prepare() error {
	// chromedp follows the styles and the tree of each page, which costs time and is of no use here.
	err := chromedp.Do(t.ctx, call(css.Disable, cdp.Empty{}), call(dom.Disable, cdp.Empty{}), call(log.Disable, cdp.Empty{}), call(network.Disable, cdp.Empty{}),
		call(intercept.Enable, intercept.EnableParams{}),
		call(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: settleScript}))
	if t.ready = err == nil; !t.ready {
		return err
	}
	// An answer that comes too late for its request is an error, and no harm.
	on(t, intercept.RequestPaused, func(e intercept.EventRequestPaused) {
		isMain := string(e.FrameID) == string(chromedp.FromContext(t.ctx).Target.TargetID)
		t.loading.Load().answer(&e, isMain, func(reply chromedp.Action[chromedp.Void]) { _ = chromedp.Do(t.ctx, reply) })
	})
	on(t, page.JavascriptDialogOpening, func(page.EventJavascriptDialogOpening) {
		_ = chromedp.Do(t.ctx, call(page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}))
	})
	on(t, inspector.TargetCrashed, func(inspector.EventTargetCrashed) { t.close() })
	return nil
}

// A snapshot is the live document.
type snapshot struct {
	HTML string `json:"html"`
	ID   string `json:"id"` // of the root element, which HTML lacks
	Base string `json:"base"`
	// unsettled is true if the page was still loading at the deadline.
	unsettled bool
}

var errHung = errors.New("the page's scripts never stop")

// show loads a page, waits until it settles or the time is up, and returns what it then holds.
func (t *tab) show(ctx context.Context, l *load, limit time.Duration) (s snapshot, err error) {
	defer context.AfterFunc(ctx, t.close)()
	if !t.ready {
		slow := time.AfterFunc(startTime, t.close)
		if err = t.prepare(); !slow.Stop() || err != nil {
			return s, errors.Join(err, t.ctx.Err())
		}
	}
	// A tab that is well answers at once, even if its page has not settled.
	hung := time.AfterFunc(limit+max(limit/4, time.Second), t.close)
	defer func() {
		if !hung.Stop() {
			err = errHung
		}
	}()
	t.loading.Store(l)
	settling, cancel := context.WithTimeout(t.ctx, limit)
	defer cancel()
	err = chromedp.Do(settling, call(page.Navigate, page.NavigateParams{URL: string(l.address)}))
	for calm := false; err == nil && !calm; {
		before := l.await(settling)
		_, err = chromedp.Run(settling, chromedp.Evaluate[chromedp.Void]("linkvet.settle()", chromedp.EvalAwaitPromise))
		calm = l.await(settling) == before && settling.Err() == nil
	}
	if err != nil && settling.Err() == nil {
		return s, err
	}
	unsettled := err != nil
	if s, err = chromedp.Run(t.ctx, chromedp.Evaluate[snapshot]("linkvet.snapshot()")); err != nil {
		return s, err
	}
	s.unsettled = unsettled
	t.loading.Store(nil)
	return s, chromedp.Do(t.ctx, call(page.Navigate, page.NavigateParams{URL: "about:blank"})) // so that its scripts stop
}
