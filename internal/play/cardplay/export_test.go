package cardplay

// NewPage is Page with a test's seeds.
var NewPage = newPage
