// Package watch does some work again whenever a file that it read has been saved.
package watch

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/rulesheet/rulesheet/schema"
)

const (
	// quiet is how long after its last write a save counts as finished.
	quiet = 25 * time.Millisecond
	// swap is how long a file may be missing or empty in the middle of a save.
	// Excel renames the old file away, and then its temporary file into place.
	swap = 750 * time.Millisecond
	// patrol is how often the files are looked at anyway: a network drive may send no events.
	patrol = time.Second
)

// Run calls work at once, and again after each change to what it has read through
// files, until the context ends. A change made while it is reading is not lost.
func Run(ctx context.Context, work func(files schema.Files)) {
	var events <-chan fsnotify.Event
	var faults <-chan error
	notifier, err := fsnotify.NewWatcher()
	// Without events, as when the system has run out of them, the patrol still finds every save.
	if err == nil {
		defer func() { _ = notifier.Close() }()
		events, faults = notifier.Events, notifier.Errors
	}
	for ctx.Err() == nil {
		seen := newReads(notifier)
		work(seen)
		seen.awaitChange(ctx, events, faults)
	}
}

func (r *reads) awaitChange(ctx context.Context, events <-chan fsnotify.Event, faults <-chan error) {
	timer := time.NewTimer(patrol)
	defer timer.Stop()
	var written bool
	var swapStart time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-faults:
			timer.Reset(quiet)
		case event := <-events:
			if r.concerns(event) {
				written = written || r.wasWritten(event)
				timer.Reset(quiet)
			}
		case now := <-timer.C:
			changed, vanished := r.compare()
			if vanished && swapStart.IsZero() {
				swapStart = now
			}
			switch {
			case vanished && now.Sub(swapStart) < swap:
				timer.Reset(quiet)
			case changed || written:
				return
			default:
				swapStart = time.Time{}
				timer.Reset(patrol)
			}
		}
	}
}
