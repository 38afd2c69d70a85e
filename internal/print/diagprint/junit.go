package diagprint

import (
	"cmp"
	"encoding/xml"
	"fmt"

	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/schema/diag"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string    `xml:"message,attr"`
	Type    diag.Code `xml:"type,attr"`
	Text    string    `xml:",chardata"`
}

// junit writes a suite for each project, with a case for each diagnostic and for each table that has none.
func (r *Report) junit() (string, error) {
	report := junitReport{Name: "rulesheet"}
	for _, part := range r.Parts {
		suite := part.junitSuite(r.Strict)
		report.Tests += suite.Tests
		report.Failures += suite.Failures
		report.Suites = append(report.Suites, suite)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	return xml.Header + termtext.MarkupForLog(string(text)) + "\n", err
}

func (p *Part) junitSuite(strict bool) junitSuite {
	suite := junitSuite{Name: termtext.Safe(p.rooter()(p.File))}
	faulty := map[string]bool{}
	names := map[string]int{}
	for _, f := range p.findings() {
		faulty[f.Table] = true
		name := termtext.Safe(message.String("{code} at {place}", f.Code, placeInEdition(&f.Diagnostic)))
		// Viewers keep one case of those that share a name.
		names[name]++
		if names[name] > 1 {
			name += fmt.Sprintf(" (%d)", names[name])
		}
		c := junitCase{Name: name, Class: termtext.Safe(cmp.Or(f.Table, "project"))}
		text := termtext.Safe(f.File) + ": " + f.sentence()
		if f.Severity == diag.Error || strict {
			c.Failure = &junitFailure{Message: f.sentence(), Type: f.Code, Text: text}
			suite.Failures++
		} else {
			c.Output = message.String("warning: {finding}", text)
		}
		suite.Cases = append(suite.Cases, c)
	}
	for _, rows := range p.tables() {
		if !faulty[rows.Table.Name] {
			suite.Cases = append(suite.Cases, junitCase{Name: "check", Class: termtext.Safe(rows.Table.Name)})
		}
	}
	suite.Tests = len(suite.Cases)
	return suite
}
