package engine

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// The stored formats. A reader accepts every version up to its own.
const (
	saveFormat  = "rulesheet-save"
	traceFormat = "rulesheet-trace"
	version     = 1
)

// header starts every stored file.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// decodeFile reads a stored file, looking at its header first so that a file of
// another kind or release is named as such.
func decodeFile[F any](data []byte, format string, file *F) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	kind := strings.TrimPrefix(format, "rulesheet-")
	if len(bytes.TrimSpace(data)) == 0 {
		return fmt.Errorf("this is not a %s: it is empty", kind)
	}
	var head header
	if err := json.Unmarshal(data, &head); err != nil {
		return fmt.Errorf("this is not a %s, or it is damaged: %w", kind, inWords(data, err))
	}
	switch {
	case head.Format != format && (head.Format == saveFormat || head.Format == traceFormat):
		return fmt.Errorf("this is a %s, not a %s", strings.TrimPrefix(head.Format, "rulesheet-"), kind)
	case head.Format != format:
		return fmt.Errorf("this is not a %s: its \"format\" is not %q", kind, format)
	case head.Version > version:
		return fmt.Errorf("the %s is of version %d, and this release reads up to %d; use a newer one", kind, head.Version, version)
	case head.Version < 1:
		return fmt.Errorf("the %s is damaged: its \"version\" is missing or below 1", kind)
	}
	if err := decodeStrictly(data, file); err != nil {
		return fmt.Errorf("the %s is damaged: %w", kind, err)
	}
	return nil
}

func decodeStrictly[V any](data []byte, into *V) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return inWords(data, err)
	}
	return nil
}

// inWords restates an error of encoding/json without Go's type names.
func inWords(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		if strings.HasPrefix(syntax.Error(), "unexpected end") {
			return fmt.Errorf("it is cut off at line %d", line)
		}
		return fmt.Errorf("line %d is not JSON: %w", line, syntax)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("it holds a JSON %s, not an object", mismatch.Value)
		}
		field := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		return fmt.Errorf("%q cannot hold the %s that is there", field, mismatch.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

func encodeFile[F any](file F) []byte {
	return append(must(json.MarshalIndent(file, "", "  ")), '\n')
}

// canonical rewrites JSON with sorted keys and no spaces, so that a digest
// survives a database or an editor that reorders or indents it.
func canonical(data []byte) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}

// digestOf takes a game's state, or a file whose JSON has been read already.
func digestOf[V any](value V) string {
	sum := sha256.Sum256(must(canonical(must(json.Marshal(value)))))
	return hex.EncodeToString(sum[:])
}

func isDigest(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}
