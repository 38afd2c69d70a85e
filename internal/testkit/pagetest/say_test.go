package pagetest_test

import (
	"fmt"
	"testing"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/message/zh"
)

func TestScriptsWordTemplatesAsGoDoes(t *testing.T) {
	const template = "{rows:# row|# rows}{? of {group:quoted}} in {names:commas}: {sum:grouped} {name:code}{?, {left:# is|# are} left}."
	page, _ := openReport(t, dungeon(t), "")
	for args, want := range map[string]string{
		`{rows: 1, group: '', names: ['a'], sum: 5, name: '$&', left: 0}`: message.String(
			template, 1, "", []string{"a"}, 5, "$&", 0),
		`{rows: 1200, group: '{sum}', names: ['a', 'b'], sum: 10050, name: 'x', left: 1}`: message.String(
			template, 1200, "{sum}", []string{"a", "b"}, 10050, "x", 1),
	} {
		if got := page.eval(fmt.Sprintf("say(%q, %s)", template, args)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The language is the whole process's, so this test runs before the parallel ones resume.
func TestThePageInChinese(t *testing.T) {
	message.Speak(zh.Language())
	t.Cleanup(func() { message.Speak(nil) })
	page, _ := openReport(t, dungeon(t), "")
	page.atBothWidths(func() { page.awaitText(".verdict", "没有错误") })
	for script, want := range map[string]string{
		`document.documentElement.lang`:                                               "zh-Hans",
		`say('{table} has no group {group:quoted}.', {table: 'drops', group: 'box'})`: `drops 里没有 "box" 这个组。`,
		`say('Show in {table}', {table: '掉落'})`:                                       "在掉落中查看",
		`say('{targets:commas} only', {targets: ['client', 'server']})`:               "仅 client、server",
		`say('{count:# source|# sources}', {count: 1200})`:                            "1,200 个来源",
		`sentences(['必填。', 'Keep it.', '可以留空。'])`:                                     "必填。Keep it. 可以留空。",
	} {
		if got := page.eval(script); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}
