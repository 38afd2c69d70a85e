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
	"github.com/rulesheet/rulesheet/internal/play/cardplay/tutorial"
	"github.com/rulesheet/rulesheet/rules/engine"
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
	// Neither is written unless both can be.
	var traces []engine.Trace
	for _, lesson := range tutorial.All {
		trace, err := lesson.Record(carddata.Embedded())
		if err != nil {
			return err
		}
		traces = append(traces, trace)
	}
	for i, trace := range traces {
		path := filepath.Join(dir, tutorial.All[i].Name+".json")
		if err := atomicfile.Write(path, trace.Encode()); err != nil {
			return err
		}
		fmt.Printf("%s: %d decisions from seed %d\n", path, len(trace.Actions), trace.Seed)
	}
	return nil
}
