package tiles

import "github.com/rulesheet/rulesheet/rules/engine"

// The refusals of this game, for errors.Is. It also uses
// [engine.ErrUnknownAction] and [engine.ErrBadArgument].
var (
	ErrUnknownTile   = &engine.Refusal{Code: "UNKNOWN_TILE", Message: "there is no such tile"}
	ErrStageTooLow   = &engine.Refusal{Code: "STAGE_TOO_LOW", Message: "the tile needs a later stage"}
	ErrLoopTooLow    = &engine.Refusal{Code: "LOOP_TOO_LOW", Message: "the tile needs a later loop"}
	ErrDropsWaiting  = &engine.Refusal{Code: "DROPS_WAITING", Message: "equip or leave each drop before the next landing"}
	ErrNoSuchDrop    = &engine.Refusal{Code: "NO_SUCH_DROP", Message: "no drop of that number is waiting"}
	ErrNoSuchCapsule = &engine.Refusal{Code: "NO_SUCH_CAPSULE", Message: "no capsule of that number is in the cabinet"}
	ErrNoEvent       = &engine.Refusal{Code: "NO_EVENT", Message: "no event is open; land on a tile first"}
	ErrEventOpen     = &engine.Refusal{Code: "EVENT_OPEN", Message: "the board is suspended until the event ends"}
	ErrAwaitingDone  = &engine.Refusal{Code: "AWAITING_DONE", Message: "a result is stored, and only done applies it"}
	ErrNotNow        = &engine.Refusal{Code: "NOT_NOW", Message: "the event does not allow that now"}
)
