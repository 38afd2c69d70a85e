package atomicfile

import (
	"errors"
	"os"
	"syscall"
	"time"
)

const errSharingViolation syscall.Errno = 32

// rename retries for about a second, because Windows refuses to replace a file
// that a virus scanner or an indexer has open for a moment.
func rename(from, to string) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := os.Rename(from, to)
		busy := errors.Is(err, syscall.ERROR_ACCESS_DENIED) || errors.Is(err, errSharingViolation)
		if !busy || wait > 600*time.Millisecond {
			return err
		}
		time.Sleep(wait)
	}
}
