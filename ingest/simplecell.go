package ingest

// readSimpleCell reads a cell in one of the few forms that make up nearly every workbook, straight from
// the scanner's buffer, and returns its length. It returns 0 for anything else, which readCell then takes.
func (r *sheetReader) readSimpleCell(input []byte) int {
	const opener = `<c r="`
	if !hasPrefix(input, opener) {
		return 0
	}
	here, i := cutAddress(input[len(opener):])
	i += len(opener)
	var style int
	var cellType, value []byte
	for i+5 < len(input) && input[i] == '"' && input[i+1] == ' ' && input[i+3] == '=' && input[i+4] == '"' {
		name, start := input[i+2], i+5
		for i = start; i < len(input) && input[i] != '"'; {
			i++
		}
		switch name {
		case 's':
			style, _ = parseIndex(input[start:i])
		case 't':
			cellType = input[start:i]
		default:
			return 0
		}
	}
	rest := input[i:]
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
	case storesText(cellType):
		value, size = matchSimpleText(rest, `"><is><t>`, "</t></is></c>")
	}
	if size == 0 {
		return 0
	}
	r.here = here
	r.addValue(cellType, style, value)
	return i + size
}

// isSimple marks the bytes of a value that needs no unescaping or trimming.
var isSimple = func() (table [256]bool) {
	for c := range table {
		table[c] = c > ' ' && c != '<' && c != '&' && c != '_'
	}
	return table
}()
