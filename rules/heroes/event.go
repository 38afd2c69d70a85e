package heroes

import "github.com/rulesheet/rulesheet/generated/herodata"

// Event is something that followed from an action. Its Type says which of the
// other fields are set; in JSON, a zero is left out.
type Event struct {
	Type     EventType             `json:"type"`
	Reason   Reason                `json:"reason,omitempty"`
	Hero     herodata.HeroID       `json:"hero,omitempty"`
	Item     herodata.ItemID       `json:"item,omitempty"`
	Currency herodata.CurrencyKind `json:"currency,omitempty"`
	Soldier  herodata.SoldierID    `json:"soldier,omitempty"`
	Box      herodata.Box          `json:"box,omitempty"`
	Number   int64                 `json:"number,omitempty"`
	Total    int64                 `json:"total,omitempty"`
	Info     *Hero                 `json:"info,omitempty"`
	Reward   *RewardInfo           `json:"reward,omitempty"`
	Draw     *Draw                 `json:"draw,omitempty"`
}

// EventType is a kind of [Event]. Its values are stable.
type EventType string

// The audit log. Nothing is gained or spent without one of these, and each has
// a Reason. Number is the change, negative for a cost, and Total is what is
// held after it.
const (
	ItemChanged     EventType = "item_changed"     // Item
	CurrencyChanged EventType = "currency_changed" // Currency
	SoldiersChanged EventType = "soldiers_changed" // Soldier
	HeroAdded       EventType = "hero_added"       // Hero and Info, with no Number or Total
)

// What follows HeroAdded, in this order, for the host's other systems.
const (
	RecruitCounted    EventType = "recruit_counted"    // Hero; Total, the heroes owned
	NewHeroOffer      EventType = "new_hero_offer"     // Hero
	GarrisonChanged   EventType = "garrison_changed"   // Hero, the strongest owned, who may be the same as before
	PowerRecalculated EventType = "power_recalculated" // Total
)

// The other events.
const (
	Created       EventType = "created"        // Number, the civilization
	Duplicated    EventType = "duplicated"     // Number of a Hero that was owned; its fragments follow
	Rewarded      EventType = "rewarded"       // Reward, which sums up the changes before it
	TavernTask    EventType = "tavern_task"    // Number of a Box opened, for tasks to count
	Pulled        EventType = "pulled"         // Draw
	GuideFinished EventType = "guide_finished" // Number, the step
	TimePassed    EventType = "time_passed"    // Number, the seconds; Total, the open days
	TavernSet     EventType = "tavern_set"     // Number, the level
	SkillsRaised  EventType = "skills_raised"  // Hero, Info
)

// Reason is why something was gained or spent. Its values are stable.
type Reason string

// The reasons.
const (
	ReasonCivilization Reason = "INITIAL_HERO"
	ReasonGuide        Reason = "GUIDE_HERO"
	ReasonSummonCost   Reason = "SUMMON_HERO_COST_ITEM"
	ReasonSummon       Reason = "SUMMON_HERO"
	ReasonExchangeCost Reason = "HERO_EXCHANGE_COST_ITEM"
	ReasonExchangeGain Reason = "HERO_EXCHANGE_GAIN_ITEM"
	ReasonDuplicate    Reason = "DUPLICATE_HERO_GAIN_ITEM"
	ReasonTavernCost   Reason = "TAVERN_COST"
	ReasonTavernGain   Reason = "TAVERN_GAIN"
	ReasonPackage      Reason = "PACKAGE_GAIN"
	ReasonBannerCost   Reason = "BANNER_COST"
	ReasonBannerGain   Reason = "BANNER_GAIN"
	ReasonGM           Reason = "GM_GAIN"
	ReasonRestore      Reason = "GM_RESTORE"
)
