package placeholder

import (
	"strings"
	"testing"
)

// Each line is a source and a translation.
const good = `
{0} hits {1} ⇒ {1} wird von {0} getroffen
{0} and {0} ⇒ {0}
{0,-5:N2} on {1:MM/dd} ⇒ {0,8:N0} am {1:dd.MM.}
Open '{0}' ⇒ Ouvrir l'{0}
{{0}} is {0} ⇒ {0}
{{{0}}} ⇒ {0} {{
{} of {} ⇒ {} von {}
{player.name} has {gold:N0} ⇒ {gold:N0} hat {player.name}
{玩家}获胜 ⇒ {玩家} wins
{n, plural, one {# day} other {# days}} ⇒ {n, plural, one {# dzień} few {# dni} many {# dni} other {# dnia}}
{n, plural, one {# day} other {# days}} ⇒ {n}天
{n} days ⇒ {n, plural, =0 {kein Tag} one {ein Tag} other {{n} Tage}}
{n, plural, one {Item} other {Items}} ⇒ {n, plural, other {物品}}
{n, plural, =0 {Empty} other {# in {bag}}} ⇒ {n, plural, =0 {Leer} one {Eins} other {# in {bag}}}
{n, plural, offset:1 one {you} other {you and #}} ⇒ {n,plural,offset:1 other{du und #}}
{g, select, male {He} female {She} other {They}} won {0} ⇒ {g, select, other {}}{0} kazandı
{g, select, other {Won}} ⇒ {g, select, female {Выиграла} other {Выиграл}}
{g, select, a {{n, plural, other {#}}} other {{n, number}}} ⇒ {g, select, other {{ n, number, integer }}}
{n, number} '{'sic'}' by {who} ⇒ {n, number} d''{who} ou d’{who}
{n, plural, one {<b>#</b>} other {<b>#</b>}} ⇒ <b>{n}</b>
%s has %d ⇒ %2$d hat %1$s
%s has %d ⇒ %[2]d hat %[1]s
%.*s in %s ⇒ %3$s: %2$.*1$s
%(who)s has %(n)d ⇒ %(n)i hat %(who)s
%5.2f%% and %dx ⇒ %.1f %% und %d-mal
%02dh%02dm ⇒ %02d Std. %02d Min.
Level %d ⇒ Lv1%d
50% chance of 100% damage ⇒ 50%ige Chance auf 100 % des Schadens
20% off ⇒ 20%-os kedvezmény
50% more ⇒ %50 daha, %50den, %50'si
10% damage ⇒ 10 %de dégâts
+{0}% speed ⇒ +{0}%s Tempo
Deals %d, 50% more ⇒ Macht %d, 50%ig und 50% mehr
See a.io/x%20done ⇒ Siehe a.io/%c3%a4
Up 10%s ⇒ Plus 10 %
HP < 50 and MP > 3 ⇒ LP <50, MP >3 <3
Press <Enter> or <Space> ⇒ Drücke <Eingabe> oder <Leertaste>
if a<b and c>d ⇒ wenn a kleiner ist
Smile :-{ or {so to speak} {:-)} ⇒ Lächle }
Note ⇒ {注}
[Rain]{move:rain-dance} ⇒ Pluie
<b>Look up</b> {0} ⇒ <B>Schlag</B> {0} <b>nach</b>
<color="#FF0000">a</color><br>b <sprite name="x"/> ⇒ <sprite name=x> <#ff0000>a</color> b
<i>a</i> <color={0}>b</color> ⇒ <color={0}>b</color> <i>a</i>
{{name}} wins ⇒ {{ name }} gewinnt
{{literal}} and {0} ⇒ {{wörtlich}} und {0}
HP%down ⇒ LP% runter
in%dmin ⇒ in %d Min.
Up 5%,damage or HP%,dealt ⇒ Plus %5'i
%,d or %'.2f ⇒ %,d oder %'.1f
Press <B> or <S> ⇒ Drücke <Kreis>
<icon=coin> <gold/> ⇒ <gold/> <icon="coin">
<size=80%>small ⇒ <size=80%>klein
`

// Each line also has words of the message or the hint.
const bad = `
Hello {name} ⇒ Hallo {Name} ⇒ has '{Name}', where the source has '{name}'
Hello {name} ⇒ 你好{名字} ⇒ has '{名字}', where
{0} hits {1} ⇒ {0} trifft ⇒ lacks '{1}'
Hello ⇒ Hallo {0} ⇒ has '{0}', which
{0:N0} gold ⇒ {{0:N0}} Gold ⇒ lacks '{0:N0}'
{gold:N0} ⇒ Gold ⇒ lacks '{gold:N0}'
{0} ⇒ ｛0｝ ⇒ lacks '{0}'
{0} ⇒ { 0} ⇒ lacks '{0}'
{0} ⇒ {0 ⇒ lacks '{0}'
{0} ⇒ {0}} ⇒ a '}' that is part of no placeholder
{} of {} ⇒ {} ⇒ lacks '{}'
{n, number} of {who} ⇒ {n, number} d'{who} ⇒ An apostrophe
{n, number} ⇒ {n, date} ⇒ has '{n, date}', where
{n, plural, other {#}} ⇒ {n, Plural, other {#}} ⇒ lacks '#'
{n, plural, other {#}} ⇒ {n, plural, one {#}} ⇒ no case 'other'
{n, plural, other {#}} ⇒ {n, plural, eins {#} other {#}} ⇒ 'eins', which is no plural form
{n, plural, other {#}} ⇒ {n, plural, other {#} other {#}} ⇒ twice
{n, plural, other {#}} ⇒ {n, plural, other {#} ⇒ not a list of cases
{n, plural, other {#}} ⇒ {m, plural, other {#}} ⇒ has '{m, plural, …}'
{n, plural, other {#}} ⇒ {n, plural, few {dni} other {#}} ⇒ in some of its cases
{n, plural, other {# by {who}}} ⇒ {n, plural, one {#} other {# {who}}} ⇒ lacks '{who}' in some
{n, plural, offset:1 other {#}} ⇒ {n, plural, other {#}} ⇒ 'offset:1'
{g, select, male {a} other {b}} ⇒ {g, select, Mann {a} other {b}} ⇒ has 'Mann', where the source has 'male'
{n, plural, one {#}} ⇒ {n} ⇒ the source's own plural
%s has %d ⇒ %d hat %s ⇒ filled in the source's order: '%s', '%d'
%s has %d ⇒ hat %d ⇒ lacks '%s'
%s and %s ⇒ %s ⇒ lacks '%s'
%d ⇒ % d ⇒ lacks '%d'
%dx ⇒ mal ⇒ lacks '%d'
%ld ⇒ %d ⇒ has '%d', where the source has '%ld'
%s ⇒ %S ⇒ has '%S', where
%1$s has %2$d ⇒ %1$d hat %2$s ⇒ has '%1$d' and '%2$s', where
%s has %d ⇒ %2$d hat %s ⇒ numbers only some
%(who)s ⇒ %(wer)s ⇒ has '%(wer)s'
Hello ⇒ Hallo %s ⇒ has '%s', which
%d%% more ⇒ %d% mehr ⇒ a single %
<b>a</b> ⇒ <b>a ⇒ lacks '</b>'
<b>a</b> ⇒ <i>a</i> ⇒ has '<i>' and '</i>', where
<b>a</b> <b>b</b> ⇒ <b>a</b> b ⇒ lacks '<b>'
<b>a</b> ⇒ </b>a<b> ⇒ do not pair up at '</b>'
<b>a</b> ⇒ <b>a</b><b> ⇒ do not pair up at '<b>'
<b><i>a</i></b> ⇒ <b><i>a</b></i> ⇒ do not pair up
<color=red>a</color> ⇒ <color=rot>a</color> ⇒ has '<color=rot>', where
<color=red>a</color> ⇒ < color=red>a</color> ⇒ lacks '<color=red>'
<wave>a</wave> ⇒ <Welle>a</Welle> ⇒ has '<Welle>'
<sprite=1> ⇒ <sprite=1><sprite=1> ⇒ has '<sprite=1>', which
a ⇒ <b>a</b> ⇒ has '<b>' and '</b>', which
<icon=coin> ⇒ Münze ⇒ lacks '<icon=coin>'
<gold/> ⇒ Gold ⇒ lacks '<gold/>'
{g, select, male {He} other {They}} won ⇒ Kazandı ⇒ as in {g, select, other {…}}
{n, plural, other {#}} ⇒ {n, plural, other {#}}} ⇒ a '}' that is part of no placeholder
{items[0]} ⇒ Ding ⇒ lacks '{items[0]}'
%,d coins ⇒ Münzen ⇒ lacks '%,d'
%.2f ⇒ %,2f ⇒ has '%,2f', where
%E or %t ⇒ oder ⇒ lacks '%E' and '%t'
`

// These break only in some ways of formatting.
const doubtful = `
{{name}} wins ⇒ {{Name}} gewinnt ⇒ lacks '{{name}}'
{{a}}{{b}} ⇒ {{a}} ⇒ lacks '{{b}}'
{name} wins ⇒ { name } gewinnt ⇒ has '{ name }', where
%d percent ⇒ %d % ⇒ may be taken for a placeholder
`

func cases(text string) (all [][]string) {
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		all = append(all, strings.Split(line, " ⇒ "))
	}
	return all
}

func said(found *Mismatch) string {
	return strings.ReplaceAll(found.Message.With("language", "de").String()+" "+found.Hint.String(), "`", "'")
}

func TestGoodTranslationsPass(t *testing.T) {
	for _, c := range cases(good) {
		if found := NewSource(c[0]).Compare(c[1]); found != nil {
			t.Errorf("%q: %s", c, said(found))
		}
	}
}

func TestBadTranslationsAreExplained(t *testing.T) {
	for _, c := range cases(bad + doubtful[1:]) {
		if found := NewSource(c[0]).Compare(c[1]); found == nil {
			t.Errorf("%q passes", c)
		} else if !strings.Contains(said(found), c[2]) || found.Doubtful != strings.Contains(doubtful, strings.Join(c, " ⇒ ")) {
			t.Errorf("%q: %s", c, said(found))
		}
	}
}

func FuzzCompare(f *testing.F) {
	for _, c := range cases(good + bad[1:]) {
		f.Add(c[0], c[1])
	}
	f.Fuzz(func(t *testing.T, source, translation string) {
		if found := compare(source, translation); found != nil && found.Message.IsZero() {
			t.Error("a mismatch has no message")
		}
		if found := compare(source, source); found != nil && readPattern(source, isICU(source)).flaw == nil {
			t.Errorf("%q differs from itself: %s", source, said(found))
		}
	})
}
