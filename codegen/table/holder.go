package table

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
)

// Holder holds the current tables of a program that reloads them as it runs.
// T is a generated package's Tables. It is safe for concurrent use.
//
// Tables never change. A game that takes them once, as it starts, finishes on
// them whatever is loaded meanwhile.
type Holder[T any] struct {
	current atomic.Pointer[T]
	load    func(io.Reader) (*T, error)
	// reloading keeps a slow reload from replacing a later one.
	reloading sync.Mutex
}

// NewHolder returns a holder of the first tables. Load is the generated
// package's Load, or a function that calls it and then makes checks of its own.
func NewHolder[T any](first *T, load func(io.Reader) (*T, error)) *Holder[T] {
	h := &Holder[T]{load: load}
	h.current.Store(first)
	return h
}

// Tables returns the current tables. It never waits.
func (h *Holder[T]) Tables() *T { return h.current.Load() }

// Reload makes a snapshot's tables the current ones. After an error the
// current tables are as they were.
func (h *Holder[T]) Reload(r io.Reader) error {
	h.reloading.Lock()
	defer h.reloading.Unlock()
	return h.swap(r)
}

// ReloadFile is Reload for the snapshot in a file.
func (h *Holder[T]) ReloadFile(path string) error {
	h.reloading.Lock()
	defer h.reloading.Unlock()
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if err := h.swap(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (h *Holder[T]) swap(r io.Reader) error {
	tables, err := h.load(r)
	if err == nil {
		h.current.Store(tables)
	}
	return err
}
