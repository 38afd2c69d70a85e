package heroplay

import (
	"fmt"

	"github.com/rulesheet/rulesheet/generated/herodata"
	"github.com/rulesheet/rulesheet/internal/play/simulate"
)

// Experiments measures the days until a free player has each listed hero, and
// the pulls that each banner takes.
func Experiments(tables *herodata.Tables) ([]simulate.Experiment, error) {
	var experiments []simulate.Experiment
	for _, how := range policies {
		if !how.pulls || tables.Banners.Len() > 0 {
			experiments = append(experiments, daysUntilHeroes(tables, how))
		}
	}
	for banner := range tables.Banners.All() {
		if banner.End.After(tables.Config.KingdomOpens) {
			experiments = append(experiments, singlePulls(tables, banner), batchPulls(tables, banner))
		}
	}
	return experiments, nil
}

func daysUntilHeroes(tables *herodata.Tables, how policy) simulate.Experiment {
	experiment := simulate.Experiment{Name: "The day on which a free player has each hero", Policy: how.name}
	var listed []*herodata.Hero
	for hero := range tables.Heroes.All() {
		if hero.ListDisplay != 1 {
			listed = append(listed, hero)
			experiment.Yields = append(experiment.Yields,
				simulate.Yield{Name: fmt.Sprintf("%s, %s", hero.Name, hero.Rare), Quantiles: true})
		}
	}
	experiment.Run = func(seed uint64, sample *simulate.Sample) error {
		p, err := newPlayer(tables, seed)
		if err != nil {
			return err
		}
		p.live(how, listed)
		for i, hero := range listed {
			if day, ok := p.joined[hero.ID]; ok {
				sample.Add(i, day)
			} else {
				sample.Never(i)
			}
		}
		return p.err
	}
	return experiment
}
