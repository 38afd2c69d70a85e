package ingest

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/rulesheet/rulesheet/schema/diag"
)

// legacyEncodings are those in which Excel saves a plain CSV, by region. Each
// has a test for the everyday characters of its script, given their bytes.
var legacyEncodings = []struct {
	label  string
	common func(r rune, code []byte, afterLatin bool) bool
}{
	{"euc-kr", func(r rune, code []byte, _ bool) bool {
		return unicode.Is(unicode.Hangul, r) && twoBytes(code, 0xb0, 0xc8, 0xa1) && isEverydayHangul(r)
	}},
	{"gb18030", func(_ rune, code []byte, _ bool) bool {
		return twoBytes(code, 0xb0, 0xd7, 0xa1) || twoBytes(code, 0xa1, 0xa3, 0xa1)
	}},
	{"shift_jis", func(_ rune, code []byte, _ bool) bool { return twoBytes(code, 0x81, 0x98, 0x40) }},
	{"big5", func(_ rune, code []byte, afterLatin bool) bool {
		return twoBytes(code, 0xa1, 0xc6, 0x40) && !afterLatin
	}},
	{"windows-1252", func(r rune, _ []byte, afterLatin bool) bool {
		return afterLatin && unicode.IsLetter(r) || strings.ContainsRune("€£°–—’“”…\u00a0", r)
	}},
	{"windows-1251", func(r rune, _ []byte, afterLatin bool) bool {
		return !afterLatin && 'а' <= r && r <= 'я'
	}},
}

func twoBytes(code []byte, firstLead, lastLead, firstTrail byte) bool {
	return len(code) == 2 && firstLead <= code[0] && code[0] <= lastLead && code[1] >= firstTrail
}

// isEverydayHangul leaves out syllables that end in a rare consonant. Chinese
// text, whose bytes overlap with Korean, is full of them when read as Korean.
func isEverydayHangul(r rune) bool {
	return slices.Contains([]rune{0, 1, 4, 8, 16, 17, 21}, (r-'가')%28)
}

// notUTF8 shows how a cell reads in the likely encodings, the likeliest first.
func notUTF8(data []byte) *diag.Diagnostic {
	bad := 0
	for bad < len(data) {
		r, size := utf8.DecodeRune(data[bad:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		bad += size
	}
	sample, line := sampleCell(data, bad)
	found := at(fault(diag.Encoding, "Open it and "+saveUTF8Hint+".", "The file is not UTF-8."), diag.Place{Line: line})
	if before := data[:bytes.LastIndexAny(data[:bad], "\r\n")+1]; utf8.RuneCount(before) < len(before) {
		found.Message += fmt.Sprintf(" It starts as UTF-8, but line %d was added in another encoding.", line)
		found.Hint = "Type that line's text again, and " + saveUTF8Hint + "."
		return found
	}
	labels := LikelyEncodings(data)
	if len(labels) == 0 {
		return found
	}
	readings := make([]string, len(labels))
	for i, label := range labels {
		text, _ := mustEncoding(label).NewDecoder().Bytes(sample)
		readings[i] = fmt.Sprintf("%q in %s", strings.TrimRight(string(text), "\ufffd"), label)
	}
	found.Message += " One of its cells reads " + strings.Join(readings, ", ") + "."
	found.Hint = fmt.Sprintf("If the first is right, add the line `encoding: %s` to the project file; or %s.", labels[0], saveUTF8Hint)
	return found
}

// LikelyEncodings returns the legacy encodings in which data is valid text, the likeliest first.
func LikelyEncodings(data []byte) []string {
	start := max(0, slices.IndexFunc(data, func(c byte) bool { return c >= utf8.RuneSelf }))
	data = data[bytes.LastIndexAny(data[:start], "\r\n")+1:]
	if enough := 64 << 10; len(data) > enough {
		data = data[:max(bytes.LastIndexAny(data[:enough], "\r\n,;\t"), 0)]
	}
	scores := map[string]float64{}
	var labels []string
	for _, candidate := range legacyEncodings {
		if score, valid := commonShare(data, mustEncoding(candidate.label), candidate.common); valid {
			scores[candidate.label] = score
			labels = append(labels, candidate.label)
		}
	}
	// Text that is common both ways is more often Chinese, unless there is plenty of it.
	if len(data)-utf8.RuneCount(bytes.ToValidUTF8(data, nil)) >= 12 && scores["euc-kr"] > 0.85 {
		scores["euc-kr"]++
	} else {
		scores["euc-kr"] *= 0.99
	}
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return labels
}

func commonShare(data []byte, enc encoding.Encoding, common func(rune, []byte, bool) bool) (share float64, valid bool) {
	text, err := enc.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) {
		return 0, false
	}
	var hits, total float64
	previous, encoder := ' ', enc.NewEncoder()
	for _, r := range string(text) {
		if r >= utf8.RuneSelf {
			code, _ := encoder.Bytes([]byte(string(r)))
			total++
			if common(r, code, previous < utf8.RuneSelf && unicode.IsLetter(previous)) {
				hits++
			}
		}
		previous = r
	}
	return hits / max(total, 1), true
}

func mustEncoding(label string) encoding.Encoding {
	found, _ := htmlindex.Get(label)
	return found
}

// sampleCell returns the start of the cell around an offset, and its line. No
// legacy encoding uses a delimiter's byte inside a character.
func sampleCell(data []byte, offset int) (sample []byte, line int) {
	isEdge := func(c byte) bool { return strings.IndexByte(",;\t\r\n\"", c) >= 0 }
	start, end := offset, offset
	for start > 0 && offset-start < 20 && !isEdge(data[start-1]) {
		start--
	}
	for end < len(data) && end-offset < 24 && !isEdge(data[end]) {
		end++
	}
	return data[start:end], lineAt(data, offset)
}
