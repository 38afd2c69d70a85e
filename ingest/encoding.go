package ingest

import (
	"cmp"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"

	"github.com/rulesheet/rulesheet/internal/base/charset"
)

// KnownEncoding reports whether label is a WHATWG name of an encoding that can be read.
func KnownEncoding(label string) bool { return charset.Name(label) != "" }

// supersets gives the labels that cover what Windows writes, where chardet's name is narrower or is no WHATWG label.
var supersets = map[string]string{consts.GB2312: "gb18030", consts.CP949: "euc-kr", consts.CP932: "shift_jis"}

// LikelyEncodings proposes at most one encoding in which data is valid text.
// It is a guess for a person to confirm, and is often wrong on a few words.
func LikelyEncodings(data []byte) []string {
	guess := chardet.Detect(data).Charset
	name := charset.Name(cmp.Or(supersets[guess], guess))
	if _, err := charset.Decode(data, name); name == "" || err != nil {
		return nil
	}
	return []string{name}
}
