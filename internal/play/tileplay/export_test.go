package tileplay

// NewPage is Page with a test's seeds and clock.
var NewPage = newPage
