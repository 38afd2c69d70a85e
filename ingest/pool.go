package ingest

import "unsafe"

// A pool holds many texts in one string, each after its length. Lengths are
// written in ASCII bytes, so that one pass checks a whole pool for UTF-8.
const longText = 0x7f

// appendPooled adds a text of at most maxCellSize bytes.
func appendPooled(pool, text []byte) []byte {
	if n := len(text); n < longText {
		pool = append(pool, byte(n))
	} else {
		pool = append(pool, longText, byte(n>>14), byte(n>>7&0x7f), byte(n&0x7f))
	}
	return append(pool, text...)
}

func pooled(pool string, offset uint32) string {
	text := pool[offset:]
	if text[0] != longText {
		return text[1 : 1+int(text[0])]
	}
	return text[4:][:int(text[1])<<14|int(text[2])<<7|int(text[3])]
}

// freeze returns data as a string without a copy. Nothing may change data after.
func freeze(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data))
}
