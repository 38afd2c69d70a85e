package oddsprint

import (
	"github.com/rulesheet/rulesheet/internal/base/exact"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/odds"
)

// meaning is all that printing odds knows of one of the meanings that have them.
type meaning struct {
	// setting declares it in a project file.
	setting string
	// outcome, chance and mean head its columns, and meanNoun names the mean in a sentence.
	outcome, chance, mean, meanNoun message.Text
	// legend explains its figures, neededNote the tries needed, and chosenNote those for a chosen confidence.
	legend, neededNote, chosenNote message.Text
	// meanIsAmount says that the mean counts what is won, so it equals the chance where one at most is.
	meanIsAmount bool
	// needed returns the tries that succeed with the chance sure: 0 if too many to count, and never if none do.
	needed func(build *schema.Build, line *odds.Line, sure exact.Rat) int64
}

const never = -1

var meanings = []meaning{
	odds.OfPool: {
		setting: "pool", meanIsAmount: true, needed: independentTries,
		outcome: message.New("Outcome"), chance: message.New("Chance"),
		mean: message.New("Mean amount"), meanNoun: message.New("mean amount"),
		legend:     message.New("For a draw, the chance is that of winning the outcome at least once in one opening."),
		neededNote: message.New("The last three columns give the openings needed for that chance of at least one success."),
		chosenNote: message.New("The last column gives the openings needed for that chance of at least one success."),
	},
	odds.OfChain: {
		setting: "chain", needed: independentTries,
		outcome: message.New("Step"), chance: message.New("Chance"),
		mean: message.New("Mean tries"), meanNoun: message.New("mean tries"),
		legend:     message.New("For an upgrade, the chance is that of ever passing the step in one run from the first."),
		neededNote: message.New("The last three columns give the runs needed for that chance of at least one success."),
		chosenNote: message.New("The last column gives the runs needed for that chance of at least one success."),
	},
	odds.OfPity: {
		setting: "pity", needed: pullsWithPity,
		outcome: message.New("Outcome"), chance: message.New("Long-run rate"),
		mean: message.New("Mean pulls"), meanNoun: message.New("mean pulls"),
		legend:     message.New("For a banner, the rate is the share of all pulls that hit, pity included."),
		neededNote: message.New("The last three columns give the pulls needed for that chance of at least one success."),
		chosenNote: message.New("The last column gives the pulls needed for that chance of at least one success."),
	},
}

func independentTries(_ *schema.Build, line *odds.Line, sure exact.Rat) int64 {
	if line.Chance == nil || line.Chance.Sign() == 0 {
		return never
	}
	tries, _ := odds.Needed(*line.Chance, sure)
	return tries
}

func pullsWithPity(build *schema.Build, line *odds.Line, sure exact.Rat) int64 {
	banner := &odds.NewPity(build.Rows(line.Table), nil).Banners[line.Outcome.Row]
	if line.Outcome.Featured {
		return banner.NeededFeatured(sure)
	}
	return banner.Needed(sure)
}

// bannerLabels word a banner's outcomes, whose names stay as claims spell them.
var bannerLabels = map[string]message.Template{"hit": "hit", "featured": "featured"}

func labelOf(line *odds.Line) string {
	if label, ok := bannerLabels[line.Outcome.Name]; ok && line.Meaning == odds.OfPity && line.Outcome.Label == "" {
		return label.Text().String()
	}
	return line.Outcome.Label
}

// MeanNoun says what a line's mean counts.
func MeanNoun(line *odds.Line) message.Text { return meanings[line.Meaning].meanNoun }

// MeanIsChance reports whether a line's mean says no more than its chance.
func MeanIsChance(line *odds.Line) bool {
	return meanings[line.Meaning].meanIsAmount && line.Chance != nil && line.Chance.Cmp(line.Expected) == 0
}
