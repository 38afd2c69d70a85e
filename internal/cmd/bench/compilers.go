package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

// compiler is a program that checks tables and writes them as JSON into the folder "out".
type compiler struct {
	name, program string
	layOut        func(workload.Workload, string) error
	// prepare is run once and not timed.
	prepare, export []string
}

var peers = []compiler{
	{
		name: "Tableau", program: "tableauc", layOut: workload.Workload.WriteTableau,
		// Tableau's schemas change seldom, so making them is left out of its time.
		prepare: []string{"--mode=proto", "--outdir=."},
		export:  []string{"--mode=conf", "--outdir=out", "--conf-output-formats=json"},
	},
	{
		name: "tabtoy", program: "tabtoy", layOut: workload.Workload.WriteTabtoy,
		export: []string{"-mode=v3", "-para", "-index=Index.csv", "-json_out=out/tables.json"},
	},
}

func (b *bench) ours() compiler {
	return compiler{name: "rulesheet", program: b.rulesheet, layOut: workload.Workload.WriteProject,
		export: []string{"export", "--out=out/tables.json"}}
}

func (b *bench) folder(c compiler, w workload.Workload) string {
	return filepath.Join(b.dir, fmt.Sprintf("%s-%dx%d%s", c.name, w.Tables, w.Rows, filepath.Ext(w.ItemsFile())))
}

// export returns the median cost of a compiler's runs, each of which must write every row.
func (b *bench) export(c compiler, w workload.Workload, runs int) cost {
	fmt.Fprintf(os.Stderr, "%s: %s\n", title(w), c.name)
	dir := b.folder(c, w)
	out := filepath.Join(dir, "out")
	check(os.MkdirAll(dir, 0o755))
	check(c.layOut(w, dir))
	if c.prepare != nil {
		measure(dir, c.program, c.prepare...)
	}
	return median(runs, func() cost {
		check(os.RemoveAll(out))
		check(os.Mkdir(out, 0o755))
		spent := measure(dir, c.program, c.export...)
		checkWritten(c.name, out, w.Tables*w.Rows)
		return spent
	})
}

func checkWritten(name, out string, want int) {
	files, _ := filepath.Glob(filepath.Join(out, "*.json"))
	got := 0
	for _, file := range files {
		data, err := os.ReadFile(file)
		check(err)
		if !json.Valid(data) {
			check(fmt.Errorf("%s wrote invalid JSON to %s", name, filepath.Base(file)))
		}
		got += bytes.Count(data, []byte(`"`+workload.NamePrefix))
	}
	if got != want {
		check(fmt.Errorf("%s wrote %d rows of %d", name, got, want))
	}
}
