package heroserver_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/enginetest"
	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
)

const project = "../../../rules/heroes"

func TestVersion1Opens(t *testing.T) {
	player, _ := start(t, web.Options{
		Database: filepath.Join(testenv.Copy(t, "testdata"), "v1.db"),
		Tables:   map[string]string{"heroes": project + "/testdata/v1/tables.snapshot"},
	})
	player.Token = "7DSQWI5XI65NMKT2SGIGCRKF2V"
	state := player.state()
	equal(t, "the heroes", len(state.Heroes), 2)
	equal(t, "the denar", state.Denar, 1000)
	equal(t, "the statues", state.Items[3003], 1)
	// The draws go on from the stored random state.
	equal(t, "the next box", player.do("Build_Tavern", `{"type": 1, "count": 3, "useDenar": true}`),
		`{"type":1,"count":3,"rewardInfo":{"food":1000,"wood":0,"stone":0,"gold":0,"denar":0,"actionForce":0,"groupId":9001,"items":[{"itemId":2001,"num":1},{"itemId":4002,"num":1},{"itemId":2003,"num":1},{"itemId":2004,"num":1},{"itemId":5001,"num":1}],"soldiers":[],"guildGifts":[],"heros":[]}}`)
	equal(t, "the next player", player.create(1).ID, 2)
}

func TestPlayersAndAnswersOutlastTheServer(t *testing.T) {
	options := web.Options{Database: filepath.Join(t.TempDir(), "a #1?%20.db")}
	nobody, stop := start(t, options)
	player := nobody.create(2)
	first, before := player.call("Build_Tavern", freeSilver, key, "a"), player.holdings()
	stop()
	if files, _ := os.ReadDir(filepath.Dir(options.Database)); len(files) != 1 {
		t.Errorf("the server left %v", files)
	}
	nobody, _ = start(t, options)
	player.url = nobody.url
	equal(t, "the repeat", player.call("Build_Tavern", freeSilver, key, "a").Body, first.Body)
	equal(t, "the player", player.holdings(), before)
}

func TestTheFileGivesNoTokenAway(t *testing.T) {
	const secret = "a key that only its client knows"
	options := web.Options{Database: filepath.Join(t.TempDir(), "players.db")}
	nobody, stop := start(t, options)
	created := servetest.Result[client](t, nobody.call("Role_Create", `{"civilization": 1}`, key, secret))
	stop()
	if file := testenv.Read(t, options.Database); strings.Contains(file, created.Token) || strings.Contains(file, secret) {
		t.Error("the file has the token, or the key that fetches it")
	}
}

// followed is a player of a server that follows a copy of the sheets.
type followed struct {
	client
	dir, snapshot string
}

func newFollowed(t *testing.T) followed {
	f := followed{dir: testenv.Copy(t, project), snapshot: filepath.Join(t.TempDir(), "heroes.snapshot")}
	testenv.Write(t, f.snapshot, string(enginetest.Snapshot(t, f.dir)))
	nobody, _ := start(t, web.Options{GM: true, Tables: map[string]string{"heroes": f.snapshot}})
	f.client = nobody.create(4)
	return f
}

// export waits until the server has a project's tables.
func (f followed) export(dir string) {
	snapshot := enginetest.Snapshot(f, dir)
	tables, err := herodata.Load(bytes.NewReader(snapshot))
	testenv.Check(f, err)
	testenv.Write(f, f.snapshot, string(snapshot))
	servetest.Await(f, f.url+"tables/heroes", tables.Digest())
}

func TestWhatTheTablesLoseComesBackWithThem(t *testing.T) {
	f := newFollowed(t)
	f.do("GM_AddHero", `{"heroId": 1099}`)
	f.do("GM_AddHero", `{"heroId": 1013}`)
	f.do("GM_RaiseSkills", `{"heroId": 1013}`)
	f.do("GM_AddItem", `{"itemId": 5102, "itemNum": 4}`)
	f.do("GM_SetTavern", `{"level": 8}`)
	before := f.holdings()

	enginetest.SetCell(t, f.dir, "heroes.xlsx#Heroes", "1099", "ID", "1098")
	enginetest.SetCell(t, f.dir, "heroes.xlsx#Items", "5102", "ID", "5199")
	enginetest.SetCell(t, f.dir, "heroes.xlsx#Civilizations", "4", "ID", "5")
	enginetest.SetCell(t, f.dir, "heroes.xlsx#Skills", "502", "ID", "599")
	enginetest.SetCell(t, f.dir, "heroes.xlsx#Heroes", "1013", "skill", "103|205|304|403|599")
	enginetest.SetCell(t, f.dir, "heroes.xlsx#Heroes", "1015", "skill", "104|203|302|401|599")
	enginetest.EditTab(t, f.dir, "heroes.xlsx#Tavern", func(book *excelize.File, tab string, rows [][]string) {
		testenv.Check(t, book.RemoveRow(tab, len(rows)))
	})
	f.export(f.dir)
	f.do("GM_AddDenar", `{"denar": 77}`)
	state := f.state()
	equal(t, "the heroes", len(state.Heroes), 2)
	equal(t, "the skills", len(state.Heroes[1013].Skills), 4)
	equal(t, "the items", len(state.Items), 0)
	equal(t, "the level", state.Tavern.Level, 7)

	f.export(project)
	equal(t, "the player", f.holdings(), strings.Replace(before, "Denar:0", "Denar:77", 1))
}

func TestTimersOutlastAChangeOfTheOpening(t *testing.T) {
	f := newFollowed(t)
	open := func(in time.Duration) {
		enginetest.SetCell(t, f.dir, "heroes.xlsx#Config", "kingdomOpens", "value", time.Now().Add(in).UTC().Format(time.RFC3339))
		f.export(f.dir)
	}
	f.do("Build_Tavern", freeGold)
	open(-25 * time.Hour)
	state := f.state()
	equal(t, "the day", state.OpenDays, 2)
	near(t, "the time", state.Now, time.Now().Unix())
	near(t, "the gold box's timer", state.Boxes[herodata.BoxGold].FreeIn, 48*3600)
	f.fails(409, "HERO_OPEN_DAYS_NOT_ENOUGH 3000", "Hero_SummonHero", `{"heroId": 1013}`)

	open(time.Hour)
	f.fails(409, "KINGDOM_NOT_OPEN", "Role_Info", "")
	f.fails(409, "KINGDOM_NOT_OPEN", "Role_Create", `{"civilization": 1}`)
}

func TestFreeBoxesThatAreNotReadyCountFromThePlayersCreation(t *testing.T) {
	f := newFollowed(t)
	enginetest.SetCell(t, f.dir, "heroes.xlsx#Config", "freeBoxesReady", "value", "no")
	f.export(f.dir)
	gold := f.create(1).state().Boxes[herodata.BoxGold]
	equal(t, "the free gold boxes", gold.Free, 0)
	near(t, "their timer", gold.FreeIn, 48*3600)
}
