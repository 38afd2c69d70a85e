package ingest_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
	"pgregory.net/rapid"

	"github.com/rulesheet/rulesheet/ingest"
	"github.com/rulesheet/rulesheet/schema/diag"
)

func firstSheet(name, data string, opts ingest.Options) (*ingest.Sheet, error) {
	book, err := ingest.Parse(name, []byte(data), opts)
	if err != nil {
		return nil, err
	}
	return book.Sheet(book.Tabs()[0].Name)
}

func fieldsOf(row ingest.Row) []string {
	fields := make([]string, row.Width())
	for i := range fields {
		fields[i] = row.Cell(i + 1).Text
	}
	return fields
}

// outline gives each row as "number@line:a¦b".
func outline(sheet *ingest.Sheet) string {
	var rows []string
	for i := range sheet.Len() {
		row := sheet.Row(i)
		rows = append(rows, fmt.Sprintf("%d@%d:%s", row.Number(), row.Line(), strings.Join(fieldsOf(row), "¦")))
	}
	return strings.Join(rows, " ")
}

func encode(label, text string) string {
	enc, err := htmlindex.Get(label)
	if err == nil {
		text, err = enc.NewEncoder().String(text)
	}
	if err != nil {
		panic(err)
	}
	return text
}

func wantError(t *testing.T, err error, code diag.Code, mentions ...string) *diag.Diagnostic {
	t.Helper()
	found, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok || found.Code != code || found.Severity != diag.Error || found.Hint == "" {
		t.Fatalf("got %#v, want a %s error with a hint", err, code)
	}
	for _, words := range mentions {
		if !strings.Contains(found.Error(), words) {
			t.Errorf("%q does not mention %q", found.Error(), words)
		}
	}
	return found
}

func TestText(t *testing.T) {
	const plain = "1@1:id¦name 2@2:1¦剑"
	for _, tt := range []struct {
		name, data, want string
		opts             ingest.Options
	}{
		{name: "empty"},
		{name: "no last line end", data: "id,name\n1,剑", want: plain},
		{name: "BOM and CRLF", data: "\ufeffid,name\r\n1,剑\r\n", want: plain},
		{name: "CR", data: "id,name\r1,剑\r", want: plain},
		{name: "CR CR LF", data: "id,name\r\r\n1,剑\r\r\n", want: plain},
		{name: "Ctrl-Z", data: "id,name\r\n1,剑\r\n\x1a", want: plain},
		{name: "UTF-16", data: encode("utf-16le", "\ufeffid\tname\r\n1\t剑\r\n"), want: plain},
		{name: "UTF-16LE with no BOM", data: encode("utf-16le", "id,name\n1,剑\n"), want: plain},
		{name: "UTF-16BE with no BOM", data: encode("utf-16be", "id,name\n1,剑\n"), want: plain},
		{name: "U+FFFD in UTF-16", data: encode("utf-16le", "\ufeffa\n\ufffd"), want: "1@1:a 2@2:\ufffd"},
		{name: "declared", data: encode("gbk", "id,name\n1,剑\n"), opts: ingest.Options{Encoding: "GB2312"}, want: plain},
		{name: "BOM outranks the setting", data: "\ufeffid,name\n1,剑\n", opts: ingest.Options{Encoding: "gb18030"}, want: plain},
		{name: "converted since it was declared", data: "a\nCafé", opts: ingest.Options{Encoding: "latin1"}, want: "1@1:a 2@2:Café"},
		{name: "sep line", data: "sep=|\nid|name\n1|剑\n", want: "1@2:id¦name 2@3:1¦剑"},
		{name: "padded sep line", data: "\"sep=;\";;\r\na;b", want: "1@2:a¦b"},
		{name: "declared delimiter", data: "id，name\n1，\"剑\"\n", opts: ingest.Options{Delimiter: '，'}, want: plain},
		{name: "blank rows count", data: "\na,b\n,\n\"\",\n1,\n", want: "2@2:a¦b 5@5:1¦"},
		{name: "lines in a cell", data: "a,b\r\n\"x\r\ny\",1\r\n2,3", want: "1@1:a¦b 2@2:x\ny¦1 3@4:2¦3"},
		{name: "inch mark", data: "a,b\n12\" blade,3\" pin\n", want: "1@1:a¦b 2@2:12\" blade¦3\" pin"},
		{name: "doubled quotes", data: `"a ""b""",c,"",d`, want: `1@1:a "b"¦c¦¦d`},
		{name: "spaces around quotes", data: `a, "b,c" , d, "e`, want: `1@1:a¦b,c¦ d¦ "e`},
		{name: "underline", data: "Weapons\n=======\n", want: "1@1:Weapons 2@2:======="},
	} {
		t.Run(tt.name, func(t *testing.T) {
			sheet, err := firstSheet("t.csv", tt.data, tt.opts)
			if err != nil {
				t.Fatal(err)
			}
			if got := outline(sheet); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestDelimiter(t *testing.T) {
	for data, want := range map[string]rune{
		"id;rate\n1;0,5\n2;1,5\n":                           ';',
		"id,tags\n1,a;b;c\n2,d;e;f\n":                       ',',
		"id\tname\n1\ta,b;c\n":                              '\t',
		"Items, final\nid;rate\n1;0,5\n2;1,5\n":             ';',
		"Items; final\n\nid,name\n1,a\n":                    ',',
		"Items\n\nid;name\n1;a\n":                           ';',
		"id;price, net\n1;0,5\n2;1,5\n":                     ';',
		"\"a,b\";\"c,d\"\n\"1,2\";\"3,4\"\n":                ';',
		"id,name,note\n1,a\n## x; y\n2,b,c;d\n":             ',',
		"id;name\n":                                         ';',
		"ids\n1;2\n3;4\n":                                   ',',
		"name\nSword; big\nAxe\n":                           ',',
		"ids\n\"a;b\"\n\"c;d\"\n":                           ',',
		"a;b\n" + strings.Repeat("1,5;2,5\n", 20_000) + "x": ';',
	} {
		sheet, err := firstSheet("t.csv", data, ingest.Options{})
		if err != nil || sheet.Delimiter != want {
			t.Errorf("%.60q: got %+v, %v; want %q", data, sheet.Delimiter, err, want)
		}
	}
	if sheet, err := firstSheet("t.tsv", "n\n1,5\n2,5\n", ingest.Options{}); err != nil || sheet.Row(1).Cell(1).Text != "1,5" {
		t.Errorf("a TSV of one column was split: %v", err)
	}
}

func TestTextErrors(t *testing.T) {
	for _, tt := range []struct {
		name, data, encoding string
		code                 diag.Code
		line                 int
		mentions             []string
	}{
		{"unclosed quote", "a,b\n1,\"Sword\n2,Axe\n", "", diag.Read, 2, []string{"quote", "never closed"}},
		{"quote closed by a later cell", "a,b\n1,\"Sword\n2,\"Axe\"\n", "", diag.Read, 2, []string{"line 3"}},
		{"text after a quote", "a,b\n1,\"Big\" Sword\n", "", diag.Read, 2, []string{"after the closing quote"}},
		{"conflict", "a\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> b\n", "", diag.Read, 2, []string{"conflict", "merge"}},
		{"half-resolved conflict", "a\r2\r>>>>>>> b", "", diag.Read, 3, []string{"conflict"}},
		{"zero bytes", "a,b\n1,2\n\x00\x00\x00\x00", "", diag.Read, 3, []string{"binary"}},
		{"UTF-32", "\xff\xfe\x00\x00a\x00\x00\x00", "", diag.Encoding, 0, []string{"UTF-32"}},
		{"half a character", encode("utf-16le", "\ufeffa\nb") + "c", "", diag.Encoding, 2, []string{"UTF-16"}},
		{"half a pair", encode("utf-16le", "\ufeff\ufffd\na\n") + "\x3d\xd8b\x00\n\x00", "", diag.Encoding, 3, []string{"UTF-16"}},
		{"broken after a mark", "\ufeffa\nb\xff\n", "latin1", diag.Encoding, 2, []string{"not UTF-8"}},
		{"two encodings", "a\nCafé\nCaf\xe9\n", "", diag.Encoding, 3, []string{"another encoding"}},
		{"wrongly declared", "a\nCaf\xe9\n", "shift_jis", diag.Encoding, 2, []string{"not shift_jis", `"Café" in windows-1252`}},
		{"valid both ways", "a\nCafé\n", "gb18030", diag.Encoding, 2, []string{"Café", "Caf茅"}},
		{"unknown label", "a", "klingon", diag.Encoding, 0, []string{"klingon"}},
		{"long cell", "a\n" + strings.Repeat("x", 1<<20+1), "", diag.Limit, 2, []string{"1 MiB"}},
		{"many lines", strings.Repeat("\n", 10_000_000), "", diag.Limit, 0, []string{"10 million"}},
		{"many cells", strings.Repeat(",", 50_000_000), "", diag.Limit, 0, []string{"50 million"}},
		{"wide row", "a\n" + strings.Repeat(",", 16_384), "", diag.Limit, 2, []string{"16,384"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			_, err := firstSheet("t.csv", tt.data, ingest.Options{Encoding: tt.encoding})
			if found := wantError(t, err, tt.code, tt.mentions...); found.Line != tt.line {
				t.Errorf("line %d, want %d: %v", found.Line, tt.line, err)
			}
		})
	}
}

func TestUndeclaredEncodingIsShown(t *testing.T) {
	for _, tt := range [][3]string{
		{"gb18030", "长剑", "铁盾"},
		{"gb18030", "生命药水", "恢复一百点生命值，冷却十秒"},
		{"shift_jis", "つるぎ", "鉄の盾"},
		{"euc-kr", "장검", "강철 방패와 마법 지팡이"},
		{"big5", "長劍", "恢復一百點生命值"},
		{"windows-1252", "Café", "Größe"},
		{"windows-1251", "Меч", "Железный щит"},
	} {
		_, err := firstSheet("t.csv", encode(tt[0], "id,name\n1,"+tt[1]+"\n2,"+tt[2]+"\n"), ingest.Options{})
		_ = wantError(t, err, diag.Encoding, fmt.Sprintf("%q in %s", tt[1], tt[0]), "`encoding: ")
	}
}

func TestLikelyEncodings(t *testing.T) {
	for label, names := range map[string]string{
		"gb18030":      "长剑,恢复一百点生命值\n铁盾,可以在商店中出售",
		"big5":         "長劍,恢復一百點生命值\n鐵盾,可以在商店中出售",
		"shift_jis":    "つるぎ,敵に大きなダメージを与える\n鉄の盾,店で売ることができる\n回復薬,体力を百回復する\n金の鍵,開けると報酬がもらえる",
		"euc-kr":       "장검,적에게 큰 피해를 줍니다\n방패,상점에서 팔 수 있습니다",
		"windows-1251": "Меч,Наносит большой урон\nЩит,Можно продать в лавке",
		"windows-1252": "Épée,Inflige de gros dégâts\nBouclier,Peut être vendu",
	} {
		if got := ingest.LikelyEncodings([]byte(encode(label, "name,note\n"+names))); !slices.Equal(got, []string{label}) {
			t.Errorf("%s is taken for %q", label, got)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, label := range ingest.LikelyEncodings(rapid.SliceOf(rapid.Byte()).Draw(t, "data")) {
			if !ingest.KnownEncoding(label) {
				t.Fatalf("%q is no label", label)
			}
		}
	})
}

func TestTextReadsWhatEncodingCSVWrites(t *testing.T) {
	field := rapid.StringOfN(rapid.RuneFrom([]rune("ab1 ,;\t\"\né剑")), 0, 12, -1)
	rapid.Check(t, func(t *rapid.T) {
		records := rapid.SliceOf(rapid.SliceOfN(field, 1, 6)).Draw(t, "records")
		var file strings.Builder
		writer := csv.NewWriter(&file)
		writer.Comma, writer.UseCRLF = rapid.SampledFrom([]rune(",;\t§")).Draw(t, "comma"), rapid.Bool().Draw(t, "crlf")
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		sheet, err := firstSheet("t.csv", file.String(), ingest.Options{Delimiter: writer.Comma})
		if err != nil {
			t.Fatal(err)
		}
		next := 0
		for i, record := range records {
			if strings.Join(record, "") == "" {
				continue
			}
			if row := sheet.Row(next); row.Number() != i+1 || !slices.Equal(fieldsOf(row), record) {
				t.Fatalf("row %d is %q, want row %d to be %q", row.Number(), fieldsOf(row), i+1, record)
			}
			next++
		}
		if sheet.Len() != next {
			t.Fatalf("%d rows, want %d", sheet.Len(), next)
		}
	})
}
