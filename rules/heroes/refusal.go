package heroes

import "github.com/rulesheet/rulesheet/rules/engine"

// The refusals of [Summon], in the order in which it checks. The first two serve
// other actions too: ErrConfig is for any id that the tables lack.
var (
	ErrHeroArgument = refusal("HERO_ARG_ERROR", 0, "the request needs a hero's id")
	ErrConfig       = refusal("CFG_ERROR", 0, "the tables have no such row")
	ErrTooEarly     = refusal("HERO_OPEN_DAYS_NOT_ENOUGH", 3000, "the kingdom is too young for this hero")
	ErrOwned        = refusal("HERO_ALREADY_EXIST", 3002, "the hero is already owned")
	ErrFewFragments = refusal("HERO_SUMMON_ITEM_NOT_ENOUGH", 3001, "the bag has too few fragments")
)

// The refusals of [Exchange], in order.
var (
	ErrNoExchange = refusal("HERO_NOT_EXCHANGE", 3008, "no statue converts into this hero's fragments")
	ErrNotOwned   = refusal("HERO_NOT_EXIST", 3003, "the hero is not owned")
	ErrSkillsFull = refusal("HERO_EXCHANGE_SKILL_MAX", 3009, "the hero's skills are all at their top level")
	ErrFewStatues = refusal("HERO_EXCHANGE_ITEM_NOT_ENOUGH", 3010, "the bag has too few statues")
)

// The refusals of [OpenBox]. ENOHGH is how the game's protocol spells it.
var (
	ErrBatchTooLarge = refusal("BUILD_COUNT_TOO_LARGE", 0, "that is too many boxes for one request")
	ErrNoFreeSilver  = refusal("BUILD_SILVER_FREE_NOT_ENOHGH", 0, "today's free silver boxes are used up")
	ErrSilverCooling = refusal("BUILD_SILVER_FREE_TIME_ERROR", 0, "the next free silver box is not ready")
	ErrNoFreeGold    = refusal("BUILD_GOLD_FREE_NOT_ENOHGH", 0, "no free gold box is left")
	ErrFewItems      = refusal("ITEM_NOT_ENOUGH", 0, "the bag has too few keys or tickets")
	ErrFewDenar      = refusal("ROLE_DENAR_NOT_ENOUGH", 0, "the player has too few denar")
)

// The refusals of no action in particular.
var (
	ErrNoRole     = refusal("ROLE_NOT_EXIST", 0, "there is no player yet; the first action is create CIVILIZATION")
	ErrRoleExists = refusal("ROLE_ALREADY_EXIST", 0, "the player has already been created")
	ErrOverflow   = refusal("COUNT_OVERFLOW", 0, "a count would pass "+grouped(MaxCount))
)

// refusal takes 0 for a number that the protocol does not define.
func refusal(code string, number int, message string) *engine.Refusal {
	return &engine.Refusal{Code: code, Number: number, Message: message}
}
