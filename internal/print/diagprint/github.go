package diagprint

import (
	"fmt"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
)

// The escapes of GitHub's workflow commands.
var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github writes workflow commands, which GitHub Actions shows as annotations.
func (r *Report) github() string {
	var out strings.Builder
	for _, f := range r.findings() {
		// Past a step's first ten, only the log has a finding, and the log shows neither its file nor its line.
		file := f.File
		if f.Row == 0 && f.Line > 0 {
			file = f.String()
		}
		fmt.Fprintf(&out, "::%s file=%s,line=%d,title=%s::%s\n", f.Severity,
			githubProperty.Replace(termtext.Safe(f.File)), line(f.Place),
			githubProperty.Replace("rulesheet "+string(f.Code)), githubData.Replace(termtext.ForLog(f.sentence(message.Verbatim(file)))))
	}
	return out.String() + termtext.ForLog(r.summary(false, 0))
}
