package main

import (
	"github.com/rulesheet/rulesheet/internal/play"
	"github.com/rulesheet/rulesheet/internal/play/cardplay"
	"github.com/rulesheet/rulesheet/internal/play/heroplay"
	"github.com/rulesheet/rulesheet/internal/play/tileplay"
)

// games are the rule sets on offer, one a line.
var games = play.Programs{
	tileplay.Program,
	heroplay.Program,
	cardplay.Program,
}
