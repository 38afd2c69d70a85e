package odds_test

import "testing"

func TestColumnsThatAPoolAccepts(t *testing.T) {
	for name, c := range map[string]struct{ settings, sheet, want string }{
		"a null count is 1": {
			`columns: {item: "string?", w: int, n: "int?"}, pool: {weight: w, outcome: item, count: n}`,
			"item,w,n\ngold,1,6\ngem,1,\n,2,\n", "gold 1/4 3/2\ngem 1/4 1/4",
		},
		"null ends of a range": {
			`columns: {item: string, w: int, lo: "int?", hi: "int?"}, pool: {weight: w, outcome: item, count: [lo, hi]}`,
			"item,w,lo,hi\ngold,1,5,\ngem,1,,3\nkey,1,,\n", "gold 1/3 5/3\ngem 1/3 2/3\nkey 1/3 1/3",
		},
		"null rolls and entries": {
			`key: id, columns: {id: string, loot: "list<entry>?", r: "int?", m: int}, pool: {entries: loot, weight: w, outcome: item, rolls: r, miss: m}`,
			"id,loot,r,m\nwolf,pelt:1:1:1,,3\nghost,,2,1\n", "wolf pelt 1/4 1/4",
		},
		"a struct as the outcome": {
			`columns: {prize: entry, w: int}, pool: {weight: w, outcome: prize}`,
			"prize,w\na:1:1:1,1\na:1:1:2,2\na:1:1:1,1\n", "a:1:1:1 1/2 1/2\na:1:1:2 1/2 1/2",
		},
	} {
		o, table := oddsOf(t, t.TempDir(), c.settings, c.sheet)
		if lines, err := o.Table(table); err != nil || brief(lines...) != c.want {
			t.Errorf("%s: got %v and\n%s\nwant\n%s", name, err, brief(lines...), c.want)
		}
	}
}
