package main

import (
	"embed"
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/base/words"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

var examplesPath = flag.String("luban-examples", "", "a `checkout` of luban_examples, for the libraries of Luban's code")

// languages has what builds each language's drivers, by the name of its setting.
var languages = map[string]func(*loading) drivers{
	"csharp":     csharpDrivers,
	"lua":        luaDrivers,
	"typescript": typeScriptDrivers,
}

//go:embed drivers
var driverSources embed.FS

// drivers are the programs that time one language. Each is a command that prints one JSON object.
type drivers struct {
	// loaders has rulesheet's first. Each prints a loaded.
	loaders []loader
	// picks prints {"picks": N}: how many a second the pool gives.
	picks []string
}

type loader struct {
	name    string
	command []string
}

// loaded is what a loader prints. It reads its files into memory, and then makes tables of them several times.
type loaded struct {
	// First and Median are the seconds that the first load took, and the median of the later ones.
	First, Median float64
	// Prices is the sum of that column, over the rows that a lookup of each id gives.
	Prices int64
}

// loading is one language's folder, in which its drivers are built and run. It starts with the files of
// drivers/LANGUAGE, and with what rulesheet generates: "items" has the table Items0, and "pool" the table drops.
type loading struct {
	dir string
	// lubanProject is empty if Luban is left out.
	lubanProject string
}

// compareLoaders times generated code in some languages.
func (b *bench) compareLoaders(names []string, rows int) {
	w, project, lubanProject := workload.Workload{Tables: 1, Rows: rows}, filepath.Join(b.dir, "project"), ""
	check(os.Mkdir(project, 0o755))
	check(w.WriteProject(project))
	if *lubanPath == "" || *examplesPath == "" {
		fmt.Fprintln(os.Stderr, "Luban is left out: give -luban and -luban-examples")
	} else {
		lubanProject = filepath.Join(b.dir, "luban")
		check(os.Mkdir(lubanProject, 0o755))
		check(w.WriteLuban(lubanProject))
	}
	pool, prices := b.writePool(), sumPrices(filepath.Join(project, w.ItemsFile()))
	var picks termtext.Table
	b.table.Row("Language", "Loading "+words.Number(rows)+" rows", "First", "Later", "Against rulesheet")
	for _, name := range names {
		if languages[name] == nil {
			check(fmt.Errorf("there are no drivers for %q", name))
		}
		l := &loading{filepath.Join(b.dir, name), lubanProject}
		l.copySources(name)
		b.generate(project, name, l.path("items"))
		b.generate(pool, name, l.path("pool"))
		built := languages[name](l)
		b.timeLoaders(l, name, built.loaders, prices)
		var speed struct{ Picks float64 }
		check(json.Unmarshal(l.run(built.picks...), &speed))
		picks.Row(name, words.Number(int(speed.Picks))+" picks a second from 1,000 entries")
	}
	fmt.Printf("%s\n%s\n", b.table.String(), picks.String())
}

// timeLoaders runs the loaders in turn, so that a busy minute slows them alike.
func (b *bench) timeLoaders(l *loading, language string, loaders []loader, prices int64) {
	firsts, laters := make([][]float64, len(loaders)), make([][]float64, len(loaders))
	for range b.runs {
		for i, each := range loaders {
			var got loaded
			check(json.Unmarshal(l.run(each.command...), &got))
			if got.Prices != prices {
				check(fmt.Errorf("%s in %s: the prices add up to %d, not %d", each.name, language, got.Prices, prices))
			}
			firsts[i], laters[i] = append(firsts[i], got.First), append(laters[i], got.Median)
		}
	}
	middle := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	for i, each := range loaders {
		first, later := middle(firsts[i]), middle(laters[i])
		b.table.Row(language, each.name, fmt.Sprintf("%.1f ms", first*1000), fmt.Sprintf("%.1f ms", later*1000),
			fmt.Sprintf("%.2f x, %.2f x", first/middle(firsts[0]), later/middle(laters[0])))
	}
}

// writePool returns the folder of a project with one pool of 1,000 entries.
func (b *bench) writePool() string {
	dir, sheet := filepath.Join(b.dir, "pool"), "prize,weight\n"
	for prize := range 1000 {
		sheet += fmt.Sprintf("%d,%d\n", prize, 1+prize*7919%997)
	}
	const file = "version: 1\ntables:\n  drops: {source: drops.csv, columns: {prize: int, weight: int}, pool: {weight: weight, outcome: prize}}\n"
	check(os.Mkdir(dir, 0o755))
	check(os.WriteFile(filepath.Join(dir, "drops.csv"), []byte(sheet), 0o644))
	check(os.WriteFile(filepath.Join(dir, "rulesheet.yaml"), []byte(file), 0o644))
	return dir
}

// generate has rulesheet write a project in a language, from a copy of its file that asks for that.
func (b *bench) generate(project, language, out string) {
	text, err := os.ReadFile(filepath.Join(project, "rulesheet.yaml"))
	check(err)
	file := filepath.Join(project, language+".yaml")
	check(os.WriteFile(file, fmt.Appendf(text, "%s: {out: unused}\n", language), 0o644))
	run(exec.Command(b.rulesheet, "gen", "--project", file, "--out", out))
}

func sumPrices(path string) (sum int64) {
	text, err := os.ReadFile(path)
	check(err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	check(err)
	for _, row := range rows[1:] {
		price, err := strconv.ParseInt(row[slices.Index(rows[0], "price")], 10, 64)
		check(err)
		sum += price
	}
	return sum
}

func (l *loading) copySources(language string) {
	sources, err := fs.Sub(driverSources, "drivers/"+language)
	check(err)
	check(os.CopyFS(l.dir, sources))
}

func (l *loading) path(name string) string { return filepath.Join(l.dir, name) }

// run returns the output of a command that is run in the folder.
func (l *loading) run(command ...string) []byte {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = l.dir
	return run(cmd)
}

// luban has Luban write the same tables for a code target, such as cs-bin, and a data target.
// The code goes to the folder of the code target's name, and the data to that name with "-data" after it.
func (l *loading) luban(code, data string) {
	cmd := exec.Command(*dotnetPath, absolute(*lubanPath), "--conf=luban.conf", "--target=all",
		"--codeTarget="+code, "--dataTarget="+data,
		"--xargs", "outputCodeDir="+l.path(code), "outputDataDir="+l.path(code+"-data"), "json.compact=1")
	cmd.Dir = l.lubanProject
	run(cmd)
}

// example returns a path in the checkout of Luban's examples.
func example(name string) string { return filepath.Join(absolute(*examplesPath), name) }
