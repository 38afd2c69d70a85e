// Package watch does some work again whenever a file that it read has been saved.
package watch

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/rulesheet/rulesheet/schema"
)

const (
	// settleTime is how long after its last write a save counts as finished.
	settleTime = 25 * time.Millisecond
	// swapTime is how long a file may be missing, empty or locked in the middle of a save.
	// Excel renames the old file away, and then its temporary file into place.
	swapTime = 750 * time.Millisecond
	// pollInterval is how often the files are looked at anyway: a network drive may send no events.
	pollInterval = time.Second
)

// Run calls work at once, and again after each change to what it has read through
// files, until the context ends. A change made while it is reading is not lost.
func Run(ctx context.Context, work func(files schema.Files)) {
	var events <-chan fsnotify.Event
	var errs <-chan error
	notifier, err := fsnotify.NewWatcher()
	// Without events, as when the system has run out of them, polling still finds every save.
	if err == nil {
		defer func() { _ = notifier.Close() }()
		events, errs = notifier.Events, notifier.Errors
	}
	for ctx.Err() == nil {
		seen := &reads{notifier: notifier, files: map[string]stamp{}, listings: map[string][]string{}, folders: map[string]bool{}}
		work(seen)
		seen.awaitChange(ctx, events, errs)
	}
}

func (r *reads) awaitChange(ctx context.Context, events <-chan fsnotify.Event, errs <-chan error) {
	timer := time.NewTimer(pollInterval)
	defer timer.Stop()
	var written bool
	var swapStart time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-errs:
			timer.Reset(settleTime)
		case event := <-events:
			if concerns, wrote := r.classify(event); concerns {
				written = written || wrote
				timer.Reset(settleTime)
			}
		case now := <-timer.C:
			changed, vanished := r.compare()
			if vanished && swapStart.IsZero() {
				swapStart = now
			}
			switch {
			case vanished && now.Sub(swapStart) < swapTime:
				timer.Reset(settleTime)
			case changed || written:
				return
			default:
				swapStart = time.Time{}
				timer.Reset(pollInterval)
			}
		}
	}
}
