// Package pagetest holds the tests of the designers' page and of the games' pages, which share one browser.
package pagetest
