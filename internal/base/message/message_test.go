package message_test

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/message/zh"
)

func TestWording(t *testing.T) {
	many := make([]int, 20)
	cell := message.New("entry {number}", 2)
	blank := message.Join(message.New("{@cell:capital} is blank."), message.Text{}, message.New("Fill in {@cell}."))
	for want, text := range map[string]message.Text{
		`price is "1\t2", so price is wrong.`: message.New("{column} is {text:quoted}, so {column} is wrong.",
			"price", "1\t2"),
		"1 row, 2,000 rows, 10,050.5": message.New("{a:# row|# rows}, {b:# row|# rows}, {sum:grouped}",
			1, 2000, "10050.5"),
		"`a`, `b` or `c` are missing":                   message.New("{names:code:or} {names:is|are} missing", []string{"a", "b", "c"}),
		"entry 2 and entry 2":                           message.New("{cells:and}", []message.Text{cell, cell}),
		"0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 and 8 more": message.New("{all:and}", many),
		`The weights of "box" are 0.`:                   message.New("The weights{? of {group:quoted}} are {sum}.", "box", 0),
		"The weights are 0.": message.New("The weights{? of {group:quoted}}{? in {n:# slot|# slots}} are {sum}.",
			"", 0, 0),
		"Write {n} after {x}{@cell}.":        message.New("Write {{n}} after {text}.", "{x}{@cell}").With("cell", cell),
		"Entry 2 is blank. Fill in entry 2.": blank.With("cell", cell),
		`Did you mean "price"?`:              message.DidYouMean("pirce", []string{"id", "price"}),
		"":                                   message.Join(message.Verbatim(""), message.DidYouMean("zzz", []string{"id"})),
	} {
		if got := text.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestIDFollowsTemplateAndArguments(t *testing.T) {
	say := func(sum int, cell string) string {
		return message.New("{@cell} adds up to {sum}.", message.New("{n}", sum)).With("cell", cell).ID()
	}
	first := say(1, "A1")
	if first != say(1, "A1") || first == say(2, "A1") || first == say(1, "A2") {
		t.Error("the ID does not follow the arguments")
	}
	if message.New("a {b}", "c").ID() == message.New("{a} c", "a").ID() {
		t.Error("two templates share an ID")
	}
}

func TestWordingInChinese(t *testing.T) {
	cell := message.New("entry {number}", 2)
	missing := &fs.PathError{Op: "open", Path: "a.csv", Err: fs.ErrNotExist}
	texts := map[string]message.Text{
		`drops 没有 price 列。`: message.New("{table} has no column {name}.", "drops", "price"),
		`掉落没有价格列。`:          message.New("{table} has no column {name}.", "掉落", "价格"),
		"`价格` 是空的。":         message.New("`{keyword}` is empty.", "价格"),
		"a、b 和 c":           message.New("{all:and}", []string{"a", "b", "c"}),
		"有 1,200 个错误。":      message.New("{errors:# error|# errors}{? and {warnings:# warning|# warnings}}.", 1200, 0),
		"键:值":               message.New("key{separator}value", ":"),
		"缺少第 2 项。请去掉它。":     message.Join(message.New("{@cell} is missing."), message.New("Take it out.")).With("cell", cell),
		"Mine. Yours.":      message.Join(message.Verbatim("Mine."), message.Verbatim("Yours.")),
		"a.csv：文件或文件夹不存在":   message.New("{cause}", missing),
		"基线文件 b.json：缺少版本号": message.New("baseline {path}: {cause}", "b.json", message.Error("it has no version")),
	}
	english, ids := map[string]string{}, map[string]string{}
	for want, text := range texts {
		english[want], ids[want] = text.String(), text.ID()
	}
	message.Speak(zh.Language())
	defer message.Speak(nil)
	for want, text := range texts {
		if got := text.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if text.Stored() != english[want] || text.ID() != ids[want] {
			t.Errorf("%s: what is stored depends on the language", want)
		}
	}
}

func TestErrorWraps(t *testing.T) {
	err := message.Error("{file} cannot be read: {cause}", "a.csv", fs.ErrNotExist)
	if !errors.Is(err, fs.ErrNotExist) || err.Error() != "a.csv cannot be read: file does not exist" {
		t.Errorf("got %v", err)
	}
}
