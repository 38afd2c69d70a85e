package tiles

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rulesheet/rulesheet/generated/tiledata"
)

// maxCount bounds the sides of a die, and how many of anything the engine makes at
// once. The project file allows no more.
const maxCount = 100

// playable refuses tables that the engine would crash or hang on. The project
// file rules them out with better messages, but a snapshot can come from a copy
// of it whose constraints were loosened.
func playable(tables *tiledata.Tables) error {
	if err := cmp.Or(checkSettings(&tables.Settings), checkDraws(tables)); err != nil {
		return fmt.Errorf("the tables cannot be played: %w", err)
	}
	return nil
}

func checkSettings(s *tiledata.Settings) error {
	switch {
	case min(s.ChestPieces, s.BattleDieSides, s.BattlePlayerDice, s.BattleDealerDice, s.BattleLimit, s.BattleDealerStandsOn,
		s.BattlePoints, s.ClawCapsules, s.ClawAttempts, s.ClawTime.Milliseconds(), s.ReelSpins) < 1:
		return errors.New("a count or a time in the settings is below 1")
	case max(s.ChestPieces, s.BattleDieSides, s.BattlePlayerDice, s.BattleDealerDice, s.ClawCapsules, s.ReelFaces) > maxCount,
		max(s.BattleLimit, s.BattleDealerStandsOn) > 2*maxCount:
		return errors.New("a count in the settings is too large")
	case s.ReelFaces < reelCount:
		return errors.New("three reels need three faces to differ")
	}
	return nil
}

func checkDraws(tables *tiledata.Tables) error {
	if min(tables.GearSlots.Len(), tables.GearRarities.Len(), tables.Capsules.Len(), tables.Reels.Len()) == 0 {
		return errors.New("gear_slots, gear_rarities, capsules and reels each need a row")
	}
	for row := range tables.Scratch.All() {
		if err := (Prize{Reward: row.Reward, Amount: row.Amount}).check(tables, tiledata.EventScratch); err != nil {
			return err
		}
	}
	for row := range tables.Capsules.All() {
		if err := capsulePrize(row).check(tables, tiledata.EventClaw); err != nil {
			return err
		}
	}
	for row := range tables.Reels.All() {
		if face := row.Face.Or(0); row.Match != tiledata.MatchDifferent && (face < 1 || face > tables.Settings.ReelFaces) {
			return fmt.Errorf("the reels have no face for %q", row.Name)
		}
		if err := reelPrize(row).check(tables, tiledata.EventDicereel); err != nil {
			return err
		}
	}
	return nil
}
