package gitrepo

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// maxObject bounds the memory that one stored file may take.
const maxObject = 1 << 30

// objects reads from the repository's store through one git process. It is for one goroutine at a time.
type objects struct {
	cmd     *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
	trees   map[string][]entry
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
	return &objects{cmd, ask, bufio.NewReader(answers), map[string][]entry{}}, cmd.Start()
}

func (o *objects) close() {
	_ = o.ask.Close()
	_ = o.cmd.Wait() // every answer has been read and judged
}

// read returns an object's id and contents.
func (o *objects) read(name string) (id string, data []byte, err error) {
	var header string
	if _, err = io.WriteString(o.ask, name+"\n"); err == nil {
		header, err = o.answers.ReadString('\n')
	}
	if err != nil {
		return "", nil, fmt.Errorf("git stopped answering: %w", err)
	}
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil {
		return "", nil, errors.New("this clone lacks that version; run `git fetch`")
	}
	if size > maxObject {
		_, err = io.CopyN(io.Discard, o.answers, size+1)
		return "", nil, errors.Join(errors.New("that version is larger than 1 GB"), err)
	}
	data = make([]byte, size+1)
	_, err = io.ReadFull(o.answers, data)
	return fields[0], data[:size], err
}

// tree lists a folder in name order. Git stores each entry as a mode, a space, a name, a zero byte and an id.
func (o *objects) tree(name string) ([]entry, error) {
	if entries, ok := o.trees[name]; ok {
		return entries, nil
	}
	id, data, err := o.read(name + "^{tree}")
	if err != nil {
		return nil, err
	}
	var entries []entry
	for size := len(id) / 2; len(data) > 0; data = data[size:] {
		var head []byte
		if head, data, _ = bytes.Cut(data, []byte{0}); len(data) < size {
			return nil, errors.New("the repository is damaged; run `git fsck`")
		}
		mode, name, _ := strings.Cut(string(head), " ")
		entries = append(entries, entry{name, mode, hex.EncodeToString(data[:size])})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	o.trees[name] = entries
	return entries, nil
}

const (
	modeFolder    = "40000"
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
