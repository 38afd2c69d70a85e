package pagetest_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// patience is how long anything may take on a busy machine.
const patience = 2 * time.Minute

// browser is started by the first test that needs it.
var browser struct {
	context context.Context
	stop    func()
	// idle holds the windows that tests have finished with. A new one costs more than most tests do.
	idle []context.Context
}

func TestMain(m *testing.M) {
	m.Run()
	if browser.stop != nil {
		browser.stop()
	}
	_ = os.RemoveAll(commandsFolder)
}

func startBrowser(tb testing.TB) {
	// With no folder named, the user's data goes in a new temporary one.
	program := testenv.Program(tb, "chromium", "chromium-browser", "google-chrome")
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(program), chromedp.WSURLReadTimeout(patience)}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	// The address bar's own web pages would take a quarter of the time, and a page that was left would keep its connections.
	const unwanted = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,BackForwardCache"
	options = append(options, chromedp.Flag("disable-features", unwanted), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	if err := chromedp.Do(ctx); err != nil {
		stopAllocator()
		tb.Fatal(err)
	}
	browser.context = ctx
	browser.stop = func() {
		_ = chromedp.Cancel(ctx)
		stop()
		stopAllocator()
	}
}

// window lends a test a blank one.
func window(tb testing.TB) (ctx context.Context) {
	if browser.context == nil {
		startBrowser(tb)
	}
	if last := len(browser.idle) - 1; last >= 0 {
		ctx, browser.idle = browser.idle[last], browser.idle[:last]
	} else {
		ctx, _ = chromedp.NewContext(browser.context) // it closes with the browser
		testenv.Check(tb, chromedp.Do(ctx))
	}
	tb.Cleanup(func() {
		// A benchmark leaves its meters on, and a failure may leave the page stuck.
		if _, isBenchmark := tb.(*testing.B); isBenchmark || tb.Failed() {
			_ = chromedp.Cancel(ctx)
			return
		}
		(&tab{TB: tb, ctx: ctx}).do(chromedp.Navigate("about:blank"))
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{})
		testenv.Check(tb, err)
		// A full history would drop the next test's steps.
		_, err = chromedp.Call(ctx, cdppage.ResetNavigationHistory, cdp.Empty{})
		testenv.Check(tb, err)
		browser.idle = append(browser.idle, ctx)
	})
	return ctx
}

// tab is an open page. The test fails if it logs an error, or asks for anything but itself.
type tab struct {
	testing.TB
	ctx context.Context
	url string

	mu     sync.Mutex
	faults []string
}

func open(tb testing.TB, url string) *tab {
	tb.Helper()
	return openWithin(tb, url, "")
}

// openWithin opens a page that may ask for anything under its site's address.
func openWithin(tb testing.TB, url, path string) *tab {
	tb.Helper()
	t := &tab{TB: tb, ctx: window(tb), url: url}
	listening, stopListening := context.WithCancel(t.ctx)
	tb.Cleanup(func() {
		stopListening()
		t.mu.Lock()
		defer t.mu.Unlock()
		for _, fault := range t.faults {
			tb.Error(fault)
		}
	})
	testenv.Check(tb, chromedp.Listen(listening, t.record))
	t.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url+path))
	t.await(`document.querySelector('main h1, main h2')`)
	return t
}

// atBothWidths runs a test in a narrow window and in a wide one. It opens its page, and calls resize on it.
func atBothWidths(t *testing.T, test func(t *testing.T, width int)) {
	t.Helper()
	for _, width := range []int{768, 1280} {
		t.Run(strconv.Itoa(width), func(t *testing.T) { test(t, width) })
	}
}

// atBothWidths runs a test twice on this one page, which spares loading it again.
func (t *tab) atBothWidths(test func()) {
	t.Helper()
	for _, width := range []int{768, 1280} {
		t.Logf("at %d px", width)
		t.resize(width)
		test()
	}
}

func (t *tab) resize(width int) *tab {
	t.Helper()
	t.do(chromedp.EmulateViewport(int64(width), 800))
	return t
}

func (t *tab) record(event any) {
	fault := ""
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		fault = "exception: " + e.ExceptionDetails.Exception.Description
	case *runtime.EventConsoleAPICalled:
		fault = fmt.Sprintf("console.%s: %s%s", e.Type, e.Args[0].Description, e.Args[0].Value)
	case *log.EventEntryAdded:
		// A game's refusal is part of play.
		refused := strings.Contains(e.Entry.Text, "status of 409")
		if !refused && (e.Entry.Level == "error" || e.Entry.Level == "warning") {
			fault = "the browser logged: " + e.Entry.Text
		}
	case *network.EventRequestWillBeSent:
		if url := e.Request.URL; !strings.HasPrefix(url, t.url) && !strings.HasPrefix(url, "data:") {
			fault = "a request for " + url
		}
	}
	if fault != "" {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.faults = append(t.faults, fault)
	}
}

func run[T any](t *tab, action chromedp.Action[T]) T {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	run(t, chromedp.Steps(steps...))
}

// eval returns the text of a script's value, once that is settled.
func (t *tab) eval(script string) string {
	t.Helper()
	return run(t, chromedp.Evaluate[string]("Promise.resolve("+script+").then(String)", chromedp.EvalAwaitPromise))
}

// await waits until a script's value is true.
func (t *tab) await(script string) {
	t.Helper()
	for deadline := time.Now().Add(patience); t.eval("Boolean("+script+")") != "true"; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never true: %s\nThe page says:\n%.2000s", script, t.eval("document.body.innerText"))
		}
	}
}

func first(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

// text returns that of the first element to match, once there is one.
func (t *tab) text(selector string) string {
	t.Helper()
	t.await(first(selector))
	return t.eval(first(selector) + ".textContent")
}

// awaitText waits until the first element to match has some words in it.
func (t *tab) awaitText(selector, words string) {
	t.Helper()
	t.await(first(selector) + "?.textContent.includes(" + strconv.Quote(words) + ")")
}

func (t *tab) count(selector string) int {
	t.Helper()
	n, _ := strconv.Atoi(t.eval("document.querySelectorAll(" + strconv.Quote(selector) + ").length"))
	return n
}

// click presses the first element to match.
func (t *tab) click(selector string) {
	t.Helper()
	t.await(first(selector))
	t.eval(first(selector) + ".click()")
}

// visit goes to an address within the page, and waits for its view.
func (t *tab) visit(fragment string) {
	t.Helper()
	// The view is drawn just once, even if the address is the same.
	t.eval("(" + first("main") + ".replaceChildren(), history.pushState(null, '', " + strconv.Quote(cmp.Or(fragment, "#")) + "), " +
		"dispatchEvent(new HashChangeEvent('hashchange')))")
	t.await(first("main > *"))
}

func (t *tab) press(keys string) {
	t.Helper()
	t.do(chromedp.KeyEvent(keys))
}

// search types a query over the one in the box.
func (t *tab) search(query string) {
	t.Helper()
	t.await(first("#search"))
	t.eval("(search.value = " + strconv.Quote(query) + ", search.dispatchEvent(new Event('input')))")
}

// pick chooses an option of the first select to match.
func (t *tab) pick(selector, value string) {
	t.Helper()
	t.await(first(selector))
	t.eval("(list => (list.value = " + strconv.Quote(value) + ", list.dispatchEvent(new Event('change'))))(" + first(selector) + ")")
}

// awaitSeen waits until nothing covers either end of the first element to match, and none of its text is cut off.
func (t *tab) awaitSeen(selector string) {
	t.Helper()
	t.await(`(element => {
		const box = element?.getBoundingClientRect();
		const isOnTop = x => element.contains(document.elementFromPoint(x, box.top + box.height / 2));
		return box?.width > 0 && isOnTop(box.left + 3) && isOnTop(box.right - 3) && element.scrollWidth <= element.clientWidth;
	})(` + first(selector) + `)`)
}

func (t *tab) want(selector, text string) {
	t.Helper()
	if got := t.text(selector); got != text {
		t.Errorf("%s is %q; want %q", selector, got, text)
	}
}

func (t *tab) wantNoOverflow() {
	t.Helper()
	if t.eval("[...document.querySelectorAll('html, .columns > *')].some(e => e.scrollWidth > e.clientWidth + 1)") == "true" {
		t.Error("the page, or a column of it, is too narrow for what it holds")
	}
}
