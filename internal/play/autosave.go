package play

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
)

// autosave is a save or a trace that follows the match. With no path it does nothing.
type autosave struct {
	path, kind string
	encode     func() []byte
	stale      bool
}

func (f *autosave) flush() error {
	if f.path == "" || !f.stale {
		return nil
	}
	if err := atomicfile.Write(f.path, f.encode()); err != nil {
		return callErrorf("the %s cannot be kept: %w", f.kind, err)
	}
	f.stale = false
	return nil
}

// prepare finds out before play starts whether the files can be written. It
// never replaces a file of another kind, and leaves an earlier save or trace
// alone until there is an action to put in it.
func prepare(console Console, options Options, save, trace *autosave) error {
	if save.path != "" && sameFile(save.path, trace.path) {
		return callErrorf("--save and --record both name %s; give each a file of its own", save.path)
	}
	for _, f := range []*autosave{save, trace} {
		info, err := os.Stat(f.path)
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
			f.stale = true
			continue
		}
		old, err := os.ReadFile(f.path)
		if err != nil {
			return CallError{err}
		}
		if !bytes.Contains(old, []byte(`"rulesheet-`+f.kind+`"`)) {
			return callErrorf("%s exists and is not a %s, so it will not be replaced; name another file", f.path, f.kind)
		}
		if f == save && !sameFile(f.path, options.Load) {
			console.warn("%s holds an earlier game, which the first action replaces; to keep it, quit and give --save another file",
				f.path)
		}
	}
	if err := save.flush(); err != nil {
		return err
	}
	return trace.flush()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	absA, errA := filepath.Abs(a)
	absB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absA == absB
}
