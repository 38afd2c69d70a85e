package words

import (
	"strconv"
	"time"
)

// Duration writes a time in days, hours, minutes and seconds, as in "1d12h".
func Duration(d time.Duration) string {
	if d <= 0 || d%time.Second != 0 {
		return d.String()
	}
	var text []byte
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		if d >= unit {
			text = append(strconv.AppendInt(text, int64(d/unit), 10), "dhms"[i])
			d %= unit
		}
	}
	return string(text)
}
