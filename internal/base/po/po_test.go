package po_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/po"
)

const sample = `# The file's own comment.
#, fuzzy
msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

# Ask about this.
#: somewhere.c:1
#, fuzzy, no-wrap
#| msgid ""
#| "Old"
msgctxt "a"
msgid   ""
        "One \"two\"\n"
        "three"
msgstr"Gr\303\244\x74e" "\t\\"

#, fuzzy
msgctxt "c"
msgid "Axe"
msgstr "Axt"

msgctxt "d"
msgid "Cap"
msgstr ""

msgid "day"
msgid_plural "days"
msgstr[0] "Tag"
msgstr[1] "Tage"

#, fuzzy
#~| msgid "Older"
#~ msgctxt "b"
#~ msgid "Gone"
#~ msgstr ""
#~ "Weg"

# A last word.
`

func describe(f *po.File) (text string) {
	if f.Fault != nil {
		return fmt.Sprintf("%d: %s", f.Fault.Place.Line, f.Fault.Message)
	}
	for _, e := range f.Entries {
		text += fmt.Sprintf("%q %q %q %t %t %t;", e.Context, e.ID, e.Text, e.Fuzzy, e.Obsolete, e.Plural)
	}
	return text
}

// rewritten writes a file again with the entries that it has.
func rewritten(f *po.File) []byte {
	w := f.Rewrite("game", "de")
	for i := range f.Entries {
		if e := &f.Entries[i]; e.Obsolete {
			w.AddObsolete(e)
		} else {
			w.Add(e.Context, e.ID, nil, e)
		}
	}
	return w.Bytes()
}

func TestAFileIsReadAndKeptAsItIs(t *testing.T) {
	const want = `"a" "One \"two\"\nthree" "Gräte\t\\" true false false;"c" "Axe" "Axt" true false false;` +
		`"d" "Cap" "" false false false;"" "day" "" false false true;"b" "Gone" "Weg" true true false;`
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	for given, kept := range map[string]string{sample: sample, crlf: crlf, "\ufeff" + strings.TrimSpace(sample): sample} {
		f := po.Parse([]byte(given))
		if got := describe(f); got != want {
			t.Errorf("got %s", got)
		}
		if got := string(rewritten(f)); got != kept {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestAnotherCharsetIsWrittenAsUTF8(t *testing.T) {
	const form = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=%s\\n\"\n\nmsgid \"a\"\nmsgstr \"%s\"\n"
	got := rewritten(po.Parse(fmt.Appendf(nil, form, "ISO-8859-1", "Gr\xe4te")))
	if string(got) != fmt.Sprintf(form, "UTF-8", "Gräte") {
		t.Errorf("got\n%s", got)
	}
}

var broken = map[string]string{
	"msgctxt \"a\nb\"\nmsgid \"\"\nmsgstr \"\"\n\n#":            "1: The text has no closing quote",
	"msgid \"a\"\nmsgstr \"b":                                   "2: The text has no closing quote",
	"msgid \"a\"\nmsgstr \"b\\\"":                               "2: The text has no closing quote",
	"msgid \"a\"\nmsgstr \"b \"c\" d\"":                         "2: \"c",
	"msgid \"a\"\nmsgstr \"C:\\dir\"":                           `2: The text has \d`,
	"msgid \"a\"\nmsgstr \"\\377\"":                             "2: The escapes",
	"msgid \"a\"\nmsgstr \"\xe4\"":                              "2: The file cannot be read as UTF-8",
	"msgid \"a\"\nmsgstr “b”":                                   "2: The line starts with",
	"msgid \"a\"\nmsgstr":                                       "2: This line has no text",
	"msgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"":                   "1: The entry ends here",
	"msgctxt \"a\"":                                             "1: The entry ends here",
	"\n\"a\"":                                                   "2: This string belongs to no entry",
	"msgstr \"a\"":                                              "1: This msgstr is out of place",
	"msgid \"a\"\nmsgstr \"b\"\nmsgstr \"c\"":                   "3: This msgstr is out of place",
	"msgid \"a\"\nmsgstr[0] \"b\"":                              "2: This msgstr[0] is out of place",
	"msgid \"a\"\n#~ msgstr \"b\"":                              "2: Only some lines",
	"msgid \"a\"\n<<<<<<< HEAD\nmsgstr \"b\"":                   "2: The file has a conflict",
	"msgid \"a\"\nmsgstr \"b\"\n#~ msgid \"a\"\n#~ msgstr \"\"": "4: This entry has the same msgctxt and msgid as the one at line 2",
}

func TestABrokenFileIsRefusedAtItsLine(t *testing.T) {
	for text, want := range broken {
		if got := describe(po.Parse([]byte(text))); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	for text := range broken {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first := po.Parse(data)
		if first.Fault != nil {
			return
		}
		// An indent means nothing, and keeps the reader from its short cut.
		if indented := po.Parse(bytes.ReplaceAll(data, []byte("\nmsgid"), []byte("\n msgid"))); describe(indented) != describe(first) {
			t.Errorf("got %s, but with indents %s", describe(first), describe(indented))
		}
		written := rewritten(first)
		second := po.Parse(written)
		for _, e := range first.Entries {
			if at := second.Find(e.Context, e.ID, 0); e.Text != "" && (at < 0 || second.Entries[at].Text != e.Text) {
				t.Fatalf("%q is lost in %q: %s", e.Text, written, describe(second))
			}
		}
		if again := rewritten(second); !bytes.Equal(again, written) {
			t.Errorf("%q becomes %q", written, again)
		}
	})
}
