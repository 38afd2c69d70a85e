// Tutorials rebuilds the two Stage Drop traces of the cards rule set. Run it
// from the module's root after a change of the sheets has been generated:
//
//	go run ./internal/cmd/tutorials
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rulesheet/rulesheet/generated/carddata"
	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
)

func main() {
	out := flag.String("out", filepath.Join("rules", "cards", "traces"), "the `folder` to write to")
	flag.Parse()
	if err := rebuild(*out); err != nil {
		fmt.Fprintln(os.Stderr, "tutorials:", err)
		os.Exit(1)
	}
}

func rebuild(dir string) error {
	traces, err := record(carddata.Embedded())
	if err != nil {
		return err
	}
	for i, trace := range traces {
		path := filepath.Join(dir, tutorials[i].file)
		if err := atomicfile.Write(path, trace.Encode()); err != nil {
			return err
		}
		fmt.Printf("%s: %d decisions from seed %d\n", path, len(trace.Actions), trace.Seed)
	}
	return nil
}
