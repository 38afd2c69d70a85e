package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/internal/testkit/workload"
)

// model is a sheet whose rows and columns have names, so that edits mean the same in whichever order they are made.
type model struct {
	lines [2][]string
	cells map[[2]string]string
}

// Rows and columns come in blocks, which belong to the two sides in turn. A block's first line stays, and only the block's
// owner adds, removes or moves others in it.
const modelBlock = 5

var modelSize = [2]int{6 * modelBlock, 3 * modelBlock}

func newModel() *model {
	m := &model{cells: map[[2]string]string{}}
	for axis, size := range modelSize {
		for i := range size {
			m.lines[axis] = append(m.lines[axis], fmt.Sprint("rc"[axis:axis+1], i))
		}
	}
	return m
}

func (m *model) grid() (grid [][]string) {
	grid = append(grid, append([]string{"id"}, m.lines[1]...))
	for _, row := range m.lines[0] {
		cells := []string{row}
		for _, col := range m.lines[1] {
			value, isEdited := m.cells[[2]string{row, col}]
			if !isEdited && !strings.Contains(row+col, "new") {
				value = row + col
			}
			cells = append(cells, value)
		}
		grid = append(grid, cells)
	}
	return grid
}

// independentEdits returns each side's edits. No line is removed or moved twice, and no cell is edited twice or removed too.
func independentEdits(random *rand.Rand) (edits [2][]func(*model)) {
	start, used, removed := newModel(), map[string]bool{}, map[string]bool{}
	for n := range 2 + random.IntN(8) {
		side, axis := n%2, random.IntN(2)
		block := func() int { return modelBlock * (side + 2*random.IntN((modelSize[axis]/modelBlock+1-side)/2)) }
		line, after := start.lines[axis][block()+1+random.IntN(modelBlock-1)], start.lines[axis][block()]
		kind := random.IntN(3)
		if kind == 0 {
			line = fmt.Sprint("new", n)
		}
		if used[line] {
			continue
		}
		used[line], removed[line] = true, kind == 1
		edits[side] = append(edits[side], func(m *model) {
			m.lines[axis] = slices.DeleteFunc(m.lines[axis], func(other string) bool { return other == line })
			if kind != 1 {
				m.lines[axis] = slices.Insert(m.lines[axis], slices.Index(m.lines[axis], after)+1, line)
			}
			if kind == 0 {
				cell := [2]string{"r0", "c0"}
				cell[axis] = line
				m.cells[cell] = line
			}
		})
	}
	for n := range 2 + random.IntN(20) {
		cell := [2]string{start.lines[0][random.IntN(modelSize[0])], start.lines[1][random.IntN(modelSize[1])]}
		value := []string{"", fmt.Sprint(n), fmt.Sprint("a <", n, "> & b")}[random.IntN(3)]
		if !used[cell[0]+cell[1]] && !removed[cell[0]] && !removed[cell[1]] {
			used[cell[0]+cell[1]] = true
			edits[n%2] = append(edits[n%2], func(m *model) { m.cells[cell] = value })
		}
	}
	return edits
}

// saveModel writes a text sheet, or a workbook in which each side that has made its edits has added a tab too.
func saveModel(t *testing.T, path string, edits [2][]func(*model), sides ...int) {
	m := newModel()
	for _, side := range sides {
		for _, edit := range edits[side] {
			edit(m)
		}
	}
	var text strings.Builder
	if filepath.Ext(path) == ".csv" {
		for _, row := range m.grid() {
			text.WriteString(strings.Join(row, ",") + "\n")
		}
	} else {
		book := excelize.NewFile()
		for _, side := range sides {
			_, err := book.NewSheet(fmt.Sprint("Side", side))
			testenv.Check(t, errors.Join(err, book.SetCellValue(fmt.Sprint("Side", side), "B2", side)))
		}
		testenv.Check(t, errors.Join(workload.Fill(book, "Sheet1", m.grid()), book.Write(&text)))
	}
	testenv.Write(t, path, text.String())
}

func TestGitMergesIndependentEdits(t *testing.T) {
	testenv.Program(t, "git")
	dir, wanted := t.TempDir(), t.TempDir()
	do := func(command string) {
		words := strings.Fields(command)
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), gitEnvironment...)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, out)
		}
	}
	random, edits := rand.New(rand.NewPCG(1, 9)), map[string][2][]func(*model){}
	for i := range 40 {
		edits[fmt.Sprint([]string{"keyed ", "loose "}[i%2], i, []string{".csv", ".csv", ".xlsx"}[i%3])] = independentEdits(random)
	}
	commit := func(sides ...int) {
		for name := range edits {
			saveModel(t, filepath.Join(dir, "game", name), edits[name], sides...)
		}
		do("git add .")
		do("git commit -qm edits")
	}
	testenv.Write(t, filepath.Join(dir, "game", "rulesheet.yaml"),
		"version: 1\ntables:\n  t: {source: [keyed*.csv, 'keyed*.xlsx#Sheet1'], key: id, columns: {id: string}}\n")
	do("git init -q -b ours")
	do("rulesheet merge --install")
	commit()
	do("git checkout -qb theirs")
	commit(1)
	do("git checkout -q ours")
	commit(0)
	do("git merge --no-edit theirs")

	var workbooks []string
	compare := func() {
		for name := range edits {
			var got, want strings.Builder
			run([]string{"cat", filepath.Join(wanted, name)}, &want, &want)
			if run([]string{"cat", filepath.Join(dir, "game", name)}, &got, &got) != 0 || got.String() != want.String() {
				t.Errorf("%s is\n%s\nand should be\n%s", name, &got, &want)
			}
		}
	}
	for name := range edits {
		saveModel(t, filepath.Join(wanted, name), edits[name], 0, 1)
		if filepath.Ext(name) == ".xlsx" {
			workbooks = append(workbooks, filepath.Join(dir, "game", name))
		}
	}
	compare()
	t.Run("LibreOffice opens them", func(t *testing.T) {
		testenv.Resave(t, workbooks...)
		compare()
	})
}
