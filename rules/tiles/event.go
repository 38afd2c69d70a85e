package tiles

import "github.com/rulesheet/rulesheet/generated/tiledata"

// Event is something that followed from an action. Its Type says which of the
// other fields are set.
type Event struct {
	Type   EventType       `json:"type"`
	Tile   tiledata.TileID `json:"tile,omitempty"`
	Reward tiledata.Reward `json:"reward,omitempty"`
	Number int64           `json:"number,omitempty"`
	Piece  Piece           `json:"piece,omitzero"`
	Dice   Dice            `json:"dice,omitempty"`
	Won    bool            `json:"won,omitempty"`
}

// EventType is a kind of [Event]. Its values are stable.
type EventType string

// The board and the purse. Paid and GearGained are the only events that change
// what the player owns.
const (
	LoopBegan  EventType = "loop_began"  // Number
	StageBegan EventType = "stage_began" // Number
	Landed     EventType = "landed"      // Tile
	Ended      EventType = "ended"       // Tile; the board may move again
	Paid       EventType = "paid"        // Number of a Reward that is not gear
	GearGained EventType = "gear_gained" // Piece
	Dropped    EventType = "dropped"     // Piece, to be settled by its Number
	DropLeft   EventType = "drop_left"   // Piece, Number
)

// Results that are decided and stored, for the host to animate. Done applies them.
const (
	ChestOpened  EventType = "chest_opened"  // one for each Piece, with its Number
	ForgeStruck  EventType = "forge_struck"  // Won; Piece, as it will be if won
	DieRolled    EventType = "die_rolled"    // Number, its face
	DealerRolled EventType = "dealer_rolled" // Dice; Won, if the player wins
	ReelsSpun    EventType = "reels_spun"    // Dice, the three faces; Won, if they pay
)

// What else happens inside a tile's event.
const (
	PieceOffered   EventType = "piece_offered"   // Piece
	PieceUpgraded  EventType = "piece_upgraded"  // Piece
	PieceDestroyed EventType = "piece_destroyed" // Piece
	HandDealt      EventType = "hand_dealt"      // Dice
	DieAdded       EventType = "die_added"       // Number, the player's sum
	HandWon        EventType = "hand_won"        // Number, the wins in a row
	HandLost       EventType = "hand_lost"       // Number, the wins forfeited
	Scratched      EventType = "scratched"       // Number, the percent uncovered in all
	Revealed       EventType = "revealed"        // Number of a Reward
	AttemptBegan   EventType = "attempt_began"   // Number, the milliseconds allowed
	TimePassed     EventType = "time_passed"     // Number, the milliseconds left
	TimeRanOut     EventType = "time_ran_out"
	ClawDropped    EventType = "claw_dropped"
	ClawMissed     EventType = "claw_missed"
	CapsuleCaught  EventType = "capsule_caught" // Number; Won, unless it is empty
)
