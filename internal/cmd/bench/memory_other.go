//go:build !unix

package main

import "os"

// peakMemory is unknown here: a finished process does not report it.
func peakMemory(*os.ProcessState) int64 { return 0 }
