package table

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"
)

// Follow reloads a snapshot's file at once, and again whenever it has changed, until the context ends.
// It looks at the file once in each interval, which must be above zero.
//
// Report, unless it is nil, is told of each reload: nil if the tables were swapped, or else why they were kept.
// A file that is missing or is refused is reported once, and is loaded when it is mended.
func (h *Holder[T]) Follow(ctx context.Context, path string, interval time.Duration, report func(error)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var seen fs.FileInfo
	for first, unread := true, false; ctx.Err() == nil; first = false {
		// A change between this look and the reload is found by the next look.
		info, _ := os.Stat(path) // the reload has the same error
		if changed := first || !unchanged(seen, info); changed || unread {
			err := h.ReloadFile(path)
			// A file that cannot be opened, as on Windows while it is written, may open later without changing.
			var failure *fs.PathError
			seen, unread = info, errors.As(err, &failure) && failure.Path == path
			if report != nil && (changed || !unread) {
				report(err)
			}
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}

// unchanged takes nil for a file that is missing.
func unchanged(before, now fs.FileInfo) bool {
	if before == nil || now == nil {
		return before == nil && now == nil
	}
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}
