package terminal

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

const (
	// firstDraw keeps the line from flickering up for short work.
	firstDraw = 400 * time.Millisecond
	redraw    = 100 * time.Millisecond
	spinner   = `|/-\`
	eraseLine = "\r\x1b[K"
)

// Progress is a line that shows how far a long task has come. A nil one shows nothing.
type Progress struct {
	stop    chan struct{}
	drawing sync.WaitGroup
	line    atomic.Pointer[string]
}

// StartProgress returns nil unless w is a terminal. Nothing else may write there until Stop.
func StartProgress(w io.Writer) *Progress {
	file, ok := screen(w)
	if !ok {
		return nil
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width < 10 {
		width = 80
	}
	return startProgress(file, width)
}

func startProgress(w io.Writer, width int) *Progress {
	p := &Progress{stop: make(chan struct{})}
	p.line.Store(new(message.String("working")))
	p.drawing.Go(func() { p.draw(w, width) })
	return p
}

// Set says how far the work is. Any goroutine may call it.
func (p *Progress) Set(done, total int, what string) {
	if p != nil {
		p.line.Store(new(fmt.Sprintf("%d/%d %s", done, total, what)))
	}
}

// Stop erases the line.
func (p *Progress) Stop() {
	if p != nil {
		close(p.stop)
		p.drawing.Wait()
	}
}

func (p *Progress) draw(w io.Writer, width int) {
	for frame, wait := 0, firstDraw; ; frame, wait = frame+1, redraw {
		select {
		case <-p.stop:
			if frame > 0 {
				_, _ = io.WriteString(w, eraseLine)
			}
			return
		case <-time.After(wait):
		}
		line := termtext.Truncate(termtext.Safe(*p.line.Load()), width-3)
		_, _ = fmt.Fprintf(w, "%s%c %s", eraseLine, spinner[frame%len(spinner)], line)
	}
}
