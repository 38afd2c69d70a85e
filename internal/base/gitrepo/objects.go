package gitrepo

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
)

// maxObject bounds the memory that one stored file may take.
const maxObject = 1 << 30

// objects reads one repository, all its files through one git process. It is for one goroutine at a time.
type objects struct {
	root    string
	cmd     *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
	trees   map[string][]entry
	// recoding holds the answer of recodes for each .gitattributes.
	recoding map[string]bool
}

func openObjects(root string) (*objects, error) {
	cmd := command(root, "cat-file", "--batch")
	ask, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &objects{root, cmd, ask, bufio.NewReader(answers), map[string][]entry{}, map[string]bool{}}, cmd.Start()
}

func (o *objects) close() {
	_ = o.ask.Close()
	_ = o.cmd.Wait() // every answer has been read and checked
}

// read returns an object's contents.
func (o *objects) read(id string) ([]byte, error) {
	_, askErr := io.WriteString(o.ask, id+"\n")
	header, err := o.answers.ReadString('\n')
	if err := cmp.Or(askErr, err); err != nil {
		return nil, message.Error("git stopped answering: {cause}", err)
	}
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil {
		return nil, message.Error("this clone lacks that version; run `git fetch`")
	}
	if size > maxObject {
		_, err = io.CopyN(io.Discard, o.answers, size+1)
		return nil, errors.Join(message.Error("that version is larger than 1 GB"), err)
	}
	data := make([]byte, size+1)
	_, err = io.ReadFull(o.answers, data)
	return data[:size], err
}

// tree lists a folder in name order.
func (o *objects) tree(id string) ([]entry, error) {
	if entries, ok := o.trees[id]; ok {
		return entries, nil
	}
	out, err := git(o.root, "ls-tree", "-z", "--full-tree", id)
	if err != nil {
		// git's own words do not say that the object is merely missing.
		_, readErr := o.read(id + "^{tree}")
		return nil, cmp.Or(readErr, err)
	}
	var entries []entry
	for record := range records(out) {
		head, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head) // the mode, the type and the id
		entries = append(entries, entry{name, fields[0], fields[2]})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	o.trees[id] = entries
	return entries, nil
}

func search(folder []entry, name string) (index int, found bool) {
	return slices.BinarySearchFunc(folder, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
}

// recodes reports whether a folder's attributes give any file an encoding. Asking git about each file would cost a process.
func (o *objects) recodes(folder []entry) bool {
	i, found := search(folder, ".gitattributes")
	if !found {
		return false
	}
	id := folder[i].id
	if _, known := o.recoding[id]; !known {
		text, _ := o.read(id) // attributes that are lacking set nothing
		o.recoding[id] = strings.Contains(string(text), "working-tree-encoding")
	}
	return o.recoding[id]
}

const (
	modeFolder    = "040000"
	modeLink      = "120000"
	modeSubmodule = "160000"
)

// entry is a file or folder in a commit. It is an [fs.DirEntry].
type entry struct{ name, mode, id string }

func (e entry) Name() string { return e.name }

func (e entry) IsDir() bool { return e.mode == modeFolder || e.mode == modeSubmodule }

func (e entry) Type() fs.FileMode {
	switch {
	case e.IsDir():
		return fs.ModeDir
	case e.mode == modeLink:
		return fs.ModeSymlink
	}
	return 0
}

func (e entry) Info() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
