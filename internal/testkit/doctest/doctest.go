// Package doctest runs the examples on a page of the manual, from the page itself.
//
// A page takes part by holding the line Mark. Its fenced blocks are then read
// in order, in one temporary folder:
//
//   - A block whose paragraph above ends in a file's name, as in "`drops.csv`:",
//     is written to that file, replacing an earlier one.
//   - In a "console" block, each line that starts with "$ " is run, and must
//     print the lines under it. Only those of the given programs are run.
//   - Other blocks are left alone.
package doctest

import (
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

// Mark is the line that asks for a page's examples to be run.
const Mark = "<!-- A test runs the examples on this page. -->"

var (
	caption  = regexp.MustCompile("`([\\w./-]+\\.\\w+)`:$")
	argument = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
)

// Run checks a page's examples against programs on the PATH. With update, it
// writes what the commands print into the page instead.
func Run(t *testing.T, path string, update bool, programs ...string) {
	t.Helper()
	p := page{t: t, dir: t.TempDir(), programs: programs, update: update}
	lines := strings.Split(testenv.Read(t, path), "\n")
	var out []string
	above := ""
	for at := 0; at < len(lines); at++ {
		out = append(out, lines[at])
		language, opens := strings.CutPrefix(lines[at], "```")
		if opens {
			size := slices.Index(lines[at+1:], "```")
			if size < 0 {
				t.Fatalf("%s:%d: the block never ends", path, at+1)
			}
			out = append(append(out, p.block(language, above, lines[at+1:at+1+size])...), "```")
			at += size + 1
		}
		if lines[at] != "" {
			above = lines[at]
		}
	}
	if p.commands == 0 {
		t.Errorf("%s has no console block that runs %s", path, strings.Join(programs, " or "))
	}
	if update {
		testenv.Write(t, path, strings.Join(out, "\n"))
	}
}

type page struct {
	t        *testing.T
	dir      string
	programs []string
	update   bool
	commands int
}

// block acts on a fenced block, and returns its lines as they should be.
func (p *page) block(language, above string, lines []string) []string {
	if language != "console" {
		if name := caption.FindStringSubmatch(above); name != nil {
			testenv.Write(p.t, filepath.Join(p.dir, name[1]), strings.Join(lines, "\n")+"\n")
		}
		return lines
	}
	var out []string
	for len(lines) > 0 {
		size := 1
		for size < len(lines) && !strings.HasPrefix(lines[size], "$ ") {
			size++
		}
		out = append(append(out, lines[0]), p.command(lines[0], lines[1:size])...)
		lines = lines[size:]
	}
	return out
}

// command runs one line of a console block, and returns what it prints.
func (p *page) command(line string, want []string) []string {
	args := argument.FindAllString(line, -1)
	if len(args) < 2 || args[0] != "$" || !slices.Contains(p.programs, args[1]) {
		return want
	}
	for i, arg := range args {
		args[i] = strings.Trim(arg, `"'`)
	}
	p.commands++
	cmd := exec.CommandContext(p.t.Context(), testenv.Program(p.t, args[1]), args[2:]...)
	cmd.Dir = p.dir
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		p.t.Fatalf("%s: %v", line, err)
	}
	got := strings.TrimRight(string(output), "\n")
	if shown := strings.TrimRight(strings.Join(want, "\n"), "\n"); got == shown {
		return want
	} else if !p.update {
		p.t.Errorf("%s\nprints:\n%s\nbut the page shows:\n%s", line, got, shown)
	}
	if got == "" {
		return nil
	}
	return strings.Split(got, "\n")
}
