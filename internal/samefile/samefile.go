// Package samefile keeps output from being written over input.
package samefile

import (
	"os"
	"slices"
)

// Among reports whether a path leads to one of some existing files, by whatever link or spelling.
func Among(path string, files []string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(files, func(file string) bool {
		other, err := os.Stat(file)
		return err == nil && os.SameFile(info, other)
	})
}
