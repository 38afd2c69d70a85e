// Package pagetest holds the tests of the report's and the server's page, which share one browser.
package pagetest
