package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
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

var (
	tableauPath = flag.String("tableau", "tableauc", "Tableau's `program`: a path, or a name on PATH")
	tabtoyPath  = flag.String("tabtoy", "tabtoy", "tabtoy's `program`")
	dotnetPath  = flag.String("dotnet", "dotnet", "the .NET `program` that runs Luban")
	lubanPath   = flag.String("luban", "", "the `path` of Luban.dll")
)

// findPeers returns the peers that are installed, and says which are not.
func findPeers() (found []compiler) {
	peers := []compiler{
		{
			name: "Tableau", program: *tableauPath, layOut: workload.Workload.WriteTableau,
			// Tableau's schemas change seldom, so making them is left out of its time.
			prepare: []string{"--mode=proto", "--outdir=."},
			export:  []string{"--mode=conf", "--outdir=out", "--conf-output-formats=json"},
		},
		{
			name: "tabtoy", program: *tabtoyPath, layOut: workload.Workload.WriteTabtoy,
			export: []string{"-mode=v3", "-para", "-index=Index.csv", "-json_out=out/tables.json"},
		},
	}
	if *lubanPath == "" {
		fmt.Fprintln(os.Stderr, "Luban is left out: give -luban")
	} else {
		peers = append(peers, compiler{
			name: "Luban", program: *dotnetPath, layOut: workload.Workload.WriteLuban,
			export: []string{
				absolute(*lubanPath), "--conf=luban.conf", "--target=all", "--dataTarget=json", "--validationFailAsError",
				"--xargs", "outputDataDir=out", "json.compact=1",
			},
		})
	}
	for _, peer := range peers {
		program, err := exec.LookPath(peer.program)
		if err != nil {
			fmt.Fprintf(os.Stderr, "%s is left out: %v\n", peer.name, err)
			continue
		}
		peer.program = absolute(program)
		found = append(found, peer)
	}
	return found
}

// absolute is for paths that must hold in a workload's folder too.
func absolute(path string) string {
	path, err := filepath.Abs(path)
	check(err)
	return path
}

func (b *bench) ours() compiler {
	return compiler{name: "rulesheet", program: b.rulesheet, layOut: workload.Workload.WriteProject,
		export: []string{"export", "--out=out/tables.json"}}
}

func (b *bench) folder(c compiler, w workload.Workload) string {
	return filepath.Join(b.dir, fmt.Sprintf("%s-%dx%d%s", c.name, w.Tables, w.Rows, filepath.Ext(w.ItemsFile())))
}

// export returns the median cost of a compiler's runs, and fails unless the last wrote every value of every row.
func (b *bench) export(c compiler, w workload.Workload, runs int) cost {
	fmt.Fprintf(os.Stderr, "%s: %s\n", title(w), c.name)
	dir := b.folder(c, w)
	out := filepath.Join(dir, "out")
	check(os.MkdirAll(dir, 0o755))
	check(c.layOut(w, dir))
	if c.prepare != nil {
		measure(dir, c.program, c.prepare...)
	}
	spent := median(runs, func() cost {
		check(os.RemoveAll(out))
		check(os.Mkdir(out, 0o755))
		return measure(dir, c.program, c.export...)
	})
	if err := w.Verify(readJSONFiles(out)); err != nil {
		check(fmt.Errorf("what %s wrote is wrong: %w", c.name, err))
	}
	return spent
}

func readJSONFiles(dir string) (documents [][]byte) {
	files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	for _, file := range files {
		data, err := os.ReadFile(file)
		check(err)
		documents = append(documents, data)
	}
	return documents
}
