package main

import (
	"github.com/rulesheet/rulesheet/internal/play"
)

// games are the rule sets on offer, one a line.
var games = play.Programs{}
