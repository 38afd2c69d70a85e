package main

import (
	"errors"
	"fmt"
	"strconv"
)

// whole is a flag's number within bounds. It is always decimal, where pflag's
// own would read the 010 of a padded counter as 8.
type whole[N int | uint64] struct {
	into        *N
	least, most N
}

func (w whole[N]) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < uint64(w.least) || n > uint64(w.most) {
		return fmt.Errorf("it must be from %d to %d, in digits", w.least, w.most)
	}
	*w.into = N(n)
	return nil
}

func (w whole[N]) String() string { return fmt.Sprint(*w.into) }
func (whole[N]) Type() string     { return "number" }

// setFile refuses an empty path, as from an unset shell variable, which must not
// pass for no flag: the game would start anew, or go unsaved.
func setFile(into *string) func(string) error {
	return func(path string) error {
		if path == "" {
			return errors.New("name a file, or leave the flag out")
		}
		*into = path
		return nil
	}
}
