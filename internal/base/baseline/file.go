package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/rulesheet/rulesheet/internal/base/atomicfile"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

const (
	formatName = "rulesheet-baseline"
	version    = 1
	// maxCount keeps a sum of counts from overflowing.
	maxCount = 1 << 30
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// opening is how every baseline that Encode writes begins.
const opening = "{\n  \"format\": \"" + formatName + "\",\n"

// Parse reads a baseline file. Its errors do not name the file.
func Parse(data []byte) (*Baseline, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if err := checkHeader(data); err != nil {
		return nil, err
	}
	var file struct {
		header
		Entries []Entry `json:"entries"`
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&file); err != nil {
		return nil, damaged(err)
	}
	for i, entry := range file.Entries {
		if entry.Code == "" || entry.Count < 1 || entry.Count > maxCount {
			return nil, damaged(message.Error("entry {number} needs a code, and a count of 1 or more", i+1))
		}
	}
	return fromEntries(file.Entries), nil
}

var errForeign = message.Error("not a rulesheet baseline; make one with `rulesheet check --write-baseline FILE`")

type newerError struct{ version int }

func (e newerError) Error() string {
	return message.String("the baseline has version {found}, and this rulesheet reads version {known}; upgrade rulesheet",
		e.version, version)
}

func checkHeader(data []byte) error {
	var head header
	err := json.Unmarshal(data, &head)
	switch {
	case err != nil && bytes.HasPrefix(bytes.ReplaceAll(data, []byte("\r"), nil), []byte(opening)):
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line := 1 + bytes.Count(data[:max(0, syntax.Offset-1)], []byte("\n"))
			err = message.Error("line {line}: {cause}", line, err)
		}
		return damaged(err)
	case err != nil || head.Format != formatName:
		return errForeign
	case head.Version > version:
		return newerError{head.Version}
	case head.Version < 1:
		return damaged(message.Error("it has no version"))
	}
	return nil
}

func damaged(cause error) error {
	return message.Error("the baseline is damaged ({cause}); restore it, or write it again with `rulesheet check --write-baseline FILE`",
		cause)
}

// Encode returns the file's text: sorted, an entry to a line.
func (b *Baseline) Encode() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s  \"version\": %d,\n  \"entries\": [", opening, version)
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for i, entry := range b.entries {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n    ")
		_ = encoder.Encode(entry) // strings and an int cannot fail
		out.Truncate(out.Len() - 1)
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
}

// Write stores the baseline. It replaces only an empty file or another
// baseline, which may be damaged, as by a merge conflict.
func (b *Baseline) Write(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		old, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		_, err = Parse(old)
		if errors.Is(err, errForeign) && len(old) > 0 {
			return message.Error("{path} exists and is not a baseline, so it was left as it is; name another file", path)
		}
		if errors.As(err, new(newerError)) {
			return message.Error("{path}: {cause}", path, err)
		}
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomicfile.Write(path, b.Encode())
}
