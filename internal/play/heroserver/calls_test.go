package heroserver_test

import (
	"bufio"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play/web"
	"github.com/rulesheet/rulesheet/internal/testkit/servetest"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/rules/heroes"
)

func TestFromANewPlayerToASummon(t *testing.T) {
	player, now := newPlayer(t), time.Now()
	state := player.state()
	near(t, "the time", state.Now, now.Unix())
	near(t, "the first hero's time", state.Heroes[1009].SummonTime, now.Unix())
	equal(t, "the day", state.OpenDays, (state.Now-herodata.Embedded().Config.KingdomOpens.Unix())/86400+1)

	equal(t, "the first gold box", player.do("Build_Tavern", freeGold),
		`{"type":2,"count":1,"rewardInfo":{"food":5000,"wood":0,"stone":0,"gold":0,"denar":0,"actionForce":0,"groupId":9003,"items":[{"itemId":2006,"num":10},{"itemId":3003,"num":1}],"soldiers":[],"guildGifts":[],"heros":[]}}`)
	equal(t, "a summon", player.do("Hero_SummonHero", `{"heroId": 1006}`), `{}`)
	equal(t, "an exchange, by its number", player.do("605", `{"heroId": 1012, "itemNum": 1}`), `{"result":true}`)
	equal(t, "the guide", player.do("Role_FinishGuide", `{"step": 7}`), `{}`)
	state = player.state()
	equal(t, "the heroes", len(state.Heroes), 3)
	equal(t, "the kinds of item", len(state.Items), 1)
	equal(t, "Hannibal's fragments", state.Items[2012], 1)

	info := player.do("Role_Info", "{}")
	if !strings.Contains(info, `"silver":[{"type":"HERO","typeData":1006},`) || !strings.Contains(info, `"gold":[{"type":`) {
		t.Errorf("the previews are missing: %s", info)
	}
	catalog := servetest.Must(t, "GET", player.url+"heroes/catalog", "").Body
	if secret := regexp.MustCompile(`"(rand|seed|weight|digest)"`).FindString(info + catalog); secret != "" {
		t.Errorf("%s is sent", secret)
	}
}

func TestOnlyAFreeBoxNeedsNoCount(t *testing.T) {
	player := newPlayer(t)
	player.do("GM_AddDenar", `{"denar": 100}`)
	player.fails(409, "BAD_ARGUMENT", "Build_Tavern", `{"type": 1, "useDenar": true}`)
	player.fails(409, "BAD_ARGUMENT", "Build_Tavern", `{"type": 1, "free": true, "count": 0}`)
	box := servetest.Result[struct{ Count int }](t, player.call("Build_Tavern", `{"type": 1, "free": true}`))
	equal(t, "the count", box.Count, 1)
}

func TestPaidBoxesBannersAndPackages(t *testing.T) {
	player := newPlayer(t)
	player.do("Build_Tavern", freeGold)
	player.do("GM_AddItem", `{"itemId": 4001, "itemNum": 1}`)
	player.do("Build_Tavern", `{"type": 1, "free": false, "count": 1, "useDenar": false}`)
	player.do("GM_AddDenar", `{"denar": 6007}`)
	type won struct{ RewardInfo heroes.Wallet }
	box := servetest.Result[won](t, player.call("Build_Tavern", `{"type": 2, "count": 10, "useDenar": true}`))
	equal(t, "the denar", player.state().Denar, 7+box.RewardInfo.Denar)

	player.do("GM_AddItem", `{"itemId": 4101, "itemNum": 10}`)
	tickets := player.state().Items[4101]
	pulled := servetest.Result[heroes.PullResult](t, player.call("Hero_PullBanner", `{"bannerId": 1, "count": 10}`))
	equal(t, "the pulls", len(pulled.Draws), 10)
	equal(t, "the tickets", player.state().Items[4101], tickets-10)

	player = player.create(1)
	for _, isNew := range []string{"1", "0"} {
		answer := player.do("GM_Reward", `{"groupId": 9203}`)
		if !strings.Contains(answer, `"heros":[{"heroId":1013,"num":1,"isNew":`+isNew) {
			t.Error(answer)
		}
	}
}

func TestEachPlayerHasASeedOfTheirOwn(t *testing.T) {
	var won []string
	for range 2 {
		player := newPlayer(t)
		player.do("GM_AddDenar", `{"denar": 100000}`)
		won = append(won, player.do("Build_Tavern", `{"type": 1, "count": 1000, "useDenar": true}`))
	}
	if won[0] == won[1] {
		t.Error("the first players of two servers won the same")
	}
}

func TestACallThatFailsChangesNothing(t *testing.T) {
	player := newPlayer(t)
	player.do("Build_Tavern", freeGold)
	player.do("GM_RaiseSkills", `{"heroId": 1009}`)
	before := player.holdings()
	for _, c := range []struct {
		status           int
		code, name, body string
	}{
		{409, "HERO_ARG_ERROR", "Hero_SummonHero", `{}`},
		{409, "CFG_ERROR", "Hero_SummonHero", `{"heroId": 0}`},
		{409, "CFG_ERROR", "Hero_SummonHero", `{"heroId": 7}`},
		{409, "HERO_ALREADY_EXIST 3002", "Hero_SummonHero", `{"heroId": 1009}`},
		{409, "HERO_SUMMON_ITEM_NOT_ENOUGH 3001", "Hero_SummonHero", `{"heroId": 1012}`},
		{409, "HERO_NOT_EXCHANGE 3008", "Hero_ExchangeHeroItem", `{"heroId": 1001, "itemNum": 1}`},
		{409, "HERO_EXCHANGE_SKILL_MAX 3009", "Hero_ExchangeHeroItem", `{"heroId": 1009, "itemNum": 1}`},
		{409, "HERO_EXCHANGE_ITEM_NOT_ENOUGH 3010", "Hero_ExchangeHeroItem", `{"heroId": 1012, "itemNum": 2}`},
		{409, "BAD_ARGUMENT", "Hero_ExchangeHeroItem", `{"heroId": 1012, "itemNum": -1}`},
		{409, "BUILD_GOLD_FREE_NOT_ENOHGH", "Build_Tavern", freeGold},
		{409, "ROLE_DENAR_NOT_ENOUGH", "Build_Tavern", paidSilver},
		{409, "ITEM_NOT_ENOUGH", "Build_Tavern", `{"type": 1, "count": 1}`},
		{409, "BAD_ARGUMENT", "Build_Tavern", `{"type": 3, "free": true, "count": 1}`},
		{409, "BAD_ARGUMENT", "Build_Tavern", `{"type": 1, "free": true, "count": 2}`},
		{409, "BUILD_COUNT_TOO_LARGE", "Build_Tavern", `{"type": 1, "count": 9223372036854775807}`},
		{409, "CFG_ERROR", "Role_Create", `{"civilization": 99}`},
		{409, "COUNT_OVERFLOW", "GM_SkipTime", `{"seconds": 9223372036854775807}`},
		{409, "BAD_ARGUMENT", "GM_SkipTime", `{"seconds": -5}`},
		{400, "BAD_REQUEST", "Build_Tavern", `{"type": 4294967297, "free": true, "count": 1}`},
		{400, "BAD_REQUEST", "Hero_SummonHero", `{"heroId": 1006, "rid": 1}`},
		{400, "BAD_REQUEST", "Hero_SummonHero", `{"heroId": 1006`},
		{413, "BODY_TOO_LARGE", "Hero_SummonHero", `{"heroId": 1006}` + strings.Repeat(" ", 20_000)},
		{404, "UNKNOWN_CALL", "Hero_Summon", `{"heroId": 1006}`},
	} {
		player.fails(c.status, c.code, c.name, c.body)
	}
	equal(t, "the player", player.holdings(), before)
}

func TestATokenNamesOnePlayer(t *testing.T) {
	first := newPlayer(t)
	second := first.create(1)
	first.do("GM_AddDenar", `{"denar": 5}`)
	equal(t, "the other's denar", second.state().Denar, 0)
	for _, token := range []string{"", "1", first.Token + "A"} {
		second.Token = token
		second.fails(401, "UNAUTHORIZED", "Role_Info", "")
		second.fails(401, "UNAUTHORIZED", "Build_Tavern", "{")
		stream := servetest.Must(t, "GET", first.url+"heroes/push", "", "Authorization", "Bearer "+token)
		equal(t, "a stream's status", stream.Status, 401)
	}
}

func TestOnlyAGMHasAGMsCalls(t *testing.T) {
	nobody, _ := start(t, web.Options{})
	player, gm := nobody.create(2), newPlayer(t)
	for _, c := range [][2]string{
		{"GM_SkipTime", `{"seconds": 1}`}, {"GM_Reward", `{"groupId": 9003}`}, {"GM_SetTavern", `{"level": 3}`},
		{"GM_AddItem", `{"itemId": 4001, "itemNum": 1}`}, {"GM_AddDenar", `{"denar": 1}`}, {"GM_AddHero", `{"heroId": 1001}`},
		{"GM_RestoreHero", `{"heroId": 1002}`}, {"GM_RaiseSkills", `{"heroId": 1001}`}, {"GM_AddAllHeroes", `{}`},
	} {
		player.fails(404, "UNKNOWN_CALL", c[0], c[1])
		gm.do(c[0], c[1])
	}
	equal(t, "the heroes", len(gm.state().Heroes), herodata.Embedded().Heroes.Len())
	equal(t, "the level", gm.state().Tavern.Level, 3)
}

func TestSkippedTimeStaysSkipped(t *testing.T) {
	player := newPlayer(t)
	player.do("Build_Tavern", freeSilver)
	player.fails(409, "BUILD_SILVER_FREE_TIME_ERROR", "Build_Tavern", freeSilver)
	player.do("GM_SkipTime", `{"seconds": 3600}`)
	player.do("Build_Tavern", freeSilver)
	state := player.state()
	near(t, "the time", state.Now, time.Now().Unix()+3600)
	// The real clock must go on moving it.
	for deadline := time.Now().Add(time.Minute); player.state().Now == state.Now; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the clock stands still")
		}
	}
}

func TestPushes(t *testing.T) {
	player := newPlayer(t)
	response, err := servetest.Open("GET", player.url+"heroes/push", "", "Authorization", "Bearer "+player.Token)
	testenv.Check(t, err)
	defer func() { _ = response.Body.Close() }()
	equal(t, "the type", response.Header.Get("Content-Type"), "text/event-stream")

	player.create(1).do("GM_AddHero", `{"heroId": 1001}`)
	player.do("Build_Tavern", freeGold)
	for range 2 {
		player.call("Hero_SummonHero", `{"heroId": 1006}`, "Idempotency-Key", "k")
	}
	player.do("GM_RaiseSkills", `{"heroId": 1006}`)
	player.do("GM_SetTavern", `{"level": 2}`)

	var text string
	for lines := bufio.NewScanner(response.Body); !strings.Contains(text, "tavern_set") && lines.Scan(); {
		text += lines.Text() + "\n"
	}
	infos := strings.Join(regexp.MustCompile(`event: Hero_HeroInfo\n.*\n`).FindAllString(text, -1), "")
	equal(t, "the heroes' pushes", regexp.MustCompile(`"summonTime":\d+,`).ReplaceAllString(infos, ""), `event: Hero_HeroInfo
data: {"number":30201,"heroId":1006,"star":1,"level":1,"skills":{"103":1},"reason":"SUMMON_HERO"}
event: Hero_HeroInfo
data: {"number":30201,"heroId":1006,"star":1,"level":1,"skills":{"103":5,"203":5,"304":5,"402":5}}
`)
	if !strings.Contains(text, "event: Role_Event\n"+`data: {"type":"tavern_task","box":"gold","number":1}`) {
		t.Errorf("the task's event is missing from:\n%s", text)
	}
}
