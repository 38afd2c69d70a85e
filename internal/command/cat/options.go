package cat

import (
	"strings"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

// ParseOptions reads the values of --encoding and --delimiter. Empty means detect.
func ParseOptions(encoding, delimiter string) (ingest.Options, error) {
	opts := ingest.Options{Encoding: encoding}
	if encoding != "" && !ingest.KnownEncoding(encoding) {
		return opts, message.Error("--encoding takes a name such as gb18030, shift_jis, euc-kr or windows-1252, not {name:quoted}",
			encoding)
	}
	switch characters := []rune(delimiter); {
	case delimiter == "tab" || delimiter == `\t`:
		opts.Delimiter = '\t'
	case len(characters) > 1 || strings.ContainsAny(delimiter, "\"\r\n"):
		return opts, message.Error(`--delimiter takes one character other than a quote, or "tab", not {text:quoted}`, delimiter)
	case len(characters) == 1:
		opts.Delimiter = characters[0]
	}
	return opts, nil
}
