// Package layouttest holds the tests that write random tables in every layout, and read them back.
package layouttest
