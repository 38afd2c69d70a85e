package ingest

// readSimpleCells reads a run of cells in the few forms that make up nearly
// every workbook, straight from the scanner's buffer. It stops at anything
// else, which readCell then takes.
func (r *sheetReader) readSimpleCells() {
	for {
		size := r.readSimpleCell(r.Window(inRow))
		if size == 0 {
			return
		}
		r.Advance(size)
	}
}

// readSimpleCell returns the length of the cell that it read, or 0.
func (r *sheetReader) readSimpleCell(input []byte) int {
	const opener = `<c r="`
	if !hasPrefix(input, opener) {
		return 0
	}
	here, i := cutAddress(input[len(opener):])
	i += len(opener)
	style, stores := 0, storesNumber
	for i+5 < len(input) && input[i] == '"' && input[i+1] == ' ' && input[i+3] == '=' && input[i+4] == '"' {
		name, start := input[i+2], i+5
		for i = start; i < len(input) && input[i] != '"'; {
			i++
		}
		switch name {
		case 's':
			style, _ = parseIndex(input[start:i])
		case 't':
			stores = storageOf(input[start:i])
		default:
			return 0
		}
	}
	rest := input[i:]
	var value []byte
	var size int
	switch {
	case hasPrefix(rest, `"><v>`):
		for size = len(`"><v>`); size < len(rest) && isSimple[rest[size]]; {
			size++
		}
		if !hasPrefix(rest[size:], "</v></c>") {
			return 0
		}
		value, size = rest[len(`"><v>`):size], size+len("</v></c>")
	case hasPrefix(rest, `"/>`):
		size = len(`"/>`)
	case hasPrefix(rest, `"></c>`):
		size = len(`"></c>`)
	case stores == storesText:
		value, size = matchSimpleText(rest, `"><is><t>`, "</t></is></c>")
	}
	if size == 0 {
		return 0
	}
	r.here = here
	r.addValue(stores, style, value)
	return i + size
}

// isSimple marks the bytes of a value that needs no unescaping or trimming.
var isSimple = func() (table [256]bool) {
	for c := range table {
		table[c] = c > ' ' && c != '<' && c != '&' && c != '_'
	}
	return table
}()
