package heroes

import "github.com/rulesheet/rulesheet/rules/engine"

// The refusals of [Summon], in the order in which it checks. The first two serve
// other actions too: ErrConfig is for any id that the tables lack.
var (
	ErrHeroArgument = &engine.Refusal{Code: "HERO_ARG_ERROR", Message: "the request needs a hero's id"}
	ErrConfig       = &engine.Refusal{Code: "CFG_ERROR", Message: "the tables have no such row"}
	ErrTooEarly     = &engine.Refusal{Code: "HERO_OPEN_DAYS_NOT_ENOUGH", Number: 3000, Message: "the kingdom is too young for this hero"}
	ErrOwned        = &engine.Refusal{Code: "HERO_ALREADY_EXIST", Number: 3002, Message: "the hero is already owned"}
	ErrFewFragments = &engine.Refusal{Code: "HERO_SUMMON_ITEM_NOT_ENOUGH", Number: 3001, Message: "the bag has too few fragments"}
)

// The refusals of [Exchange], in order.
var (
	ErrNoExchange = &engine.Refusal{Code: "HERO_NOT_EXCHANGE", Number: 3008, Message: "no statue converts into this hero's fragments"}
	ErrNotOwned   = &engine.Refusal{Code: "HERO_NOT_EXIST", Number: 3003, Message: "the hero is not owned"}
	ErrSkillsFull = &engine.Refusal{Code: "HERO_EXCHANGE_SKILL_MAX", Number: 3009, Message: "the hero's skills are all at their top level"}
	ErrFewStatues = &engine.Refusal{Code: "HERO_EXCHANGE_ITEM_NOT_ENOUGH", Number: 3010, Message: "the bag has too few statues"}
)

// The refusals of [OpenBox]. ENOHGH is how the game's protocol spells it.
var (
	ErrBatchTooLarge = &engine.Refusal{Code: "BUILD_COUNT_TOO_LARGE", Message: "that is too many boxes for one request"}
	ErrNoFreeSilver  = &engine.Refusal{Code: "BUILD_SILVER_FREE_NOT_ENOHGH", Message: "today's free silver boxes are used up"}
	ErrSilverCooling = &engine.Refusal{Code: "BUILD_SILVER_FREE_TIME_ERROR", Message: "the next free silver box is not ready"}
	ErrNoFreeGold    = &engine.Refusal{Code: "BUILD_GOLD_FREE_NOT_ENOHGH", Message: "no free gold box is left"}
	ErrFewItems      = &engine.Refusal{Code: "ITEM_NOT_ENOUGH", Message: "the bag has too few keys or tickets"}
	ErrFewDenar      = &engine.Refusal{Code: "ROLE_DENAR_NOT_ENOUGH", Message: "the player has too few denar"}
)

// The refusals of no action in particular.
var (
	ErrNoRole     = &engine.Refusal{Code: "ROLE_NOT_EXIST", Message: "there is no player yet; the first action is create CIVILIZATION"}
	ErrRoleExists = &engine.Refusal{Code: "ROLE_ALREADY_EXIST", Message: "the player has already been created"}
	ErrOverflow   = &engine.Refusal{Code: "COUNT_OVERFLOW", Message: "a count would pass " + grouped(MaxCount)}
)
