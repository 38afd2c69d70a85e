package diagprint

import "github.com/rulesheet/rulesheet/schema/diag"

// gitlabIssue is one entry of GitLab's Code Quality report.
type gitlabIssue struct {
	Description string    `json:"description"`
	CheckName   diag.Code `json:"check_name"`
	Fingerprint string    `json:"fingerprint"`
	Severity    string    `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func (r *Report) gitlab() []gitlabIssue {
	issues := []gitlabIssue{}
	for _, f := range r.findings() {
		issue := gitlabIssue{Description: f.sentence(), CheckName: f.Code, Fingerprint: f.fingerprint, Severity: "major"}
		if f.Severity == diag.Warning {
			issue.Severity = "minor"
		}
		issue.Location.Path = f.File
		issue.Location.Lines.Begin = line(f.Place)
		issues = append(issues, issue)
	}
	return issues
}
