// Rulesheet checks a game's rule tables and compiles them to typed Go, C#, TypeScript and Lua.
//
// Run "rulesheet --help" for its commands.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// status is a failure that has been reported, and only its exit status is left.
// Any other error of a command is printed, and is a wrong call.
type status int

const (
	// errSheets means errors in the sheets, or stale output.
	errSheets status = 1
	// errCall means a wrong call, a bad project file, or output that cannot be written.
	errCall status = 2
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// gcPercent halves the collections. Nearly all that a run allocates stays live, so they free little.
const gcPercent = 200

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	// Otherwise a closed pipe kills the process, with a status that we do not promise.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	out := &watchedWriter{Writer: stdout}
	err := chooseLanguage(args)
	if err == nil {
		root := rootCommand()
		root.SetArgs(args)
		root.SetOut(out)
		root.SetErr(stderr)
		addCompletion(root)
		err = root.Execute()
	}
	if errors.Is(out.err, syscall.EPIPE) {
		return int(errCall) // the reader has seen enough
	}
	if out.err != nil {
		err = message.Error("cannot write the output: {cause}", out.err)
	}
	if err == nil {
		return 0
	}
	if reported, ok := errors.AsType[status](err); ok {
		return int(reported)
	}
	text := "rulesheet: " + termtext.SafeLines(message.String("{cause}", err))
	_, _ = fmt.Fprintln(stderr, termtext.ForLog(filled(stderr, text)))
	return int(errCall)
}

// watchedWriter remembers a failed write, so that commands need not check theirs.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.Writer.Write(p)
	}
	return n, w.err
}

// Unwrap lets a printer see whether it writes to a terminal.
func (w *watchedWriter) Unwrap() io.Writer { return w.Writer }
