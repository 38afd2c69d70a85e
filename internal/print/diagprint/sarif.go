package diagprint

import (
	"net/url"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/termtext"
	"github.com/rulesheet/rulesheet/internal/print/excerpt"
	"github.com/rulesheet/rulesheet/schema/check"
	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	homePage    = "https://github.com/rulesheet/rulesheet"
	// GitHub's code scanning refuses a log with more results than this, or a result with more places.
	maxSARIFResults = 25_000
	maxSARIFRelated = 100
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations,omitempty"`
	Results     []sarifResult     `json:"results"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Message sarifText `json:"message"`
}

type sarifDriver struct {
	Name           string      `json:"name"`
	Version        string      `json:"version,omitempty"`
	InformationURI string      `json:"informationUri"`
	Rules          []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID      diag.Code `json:"id"`
	Short   sarifText `json:"shortDescription"`
	Full    sarifText `json:"fullDescription"`
	Help    sarifText `json:"help"`
	HelpURI string    `json:"helpUri"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID       diag.Code         `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        diag.Severity     `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Related      []sarifLocation   `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI  string `json:"uri"`
			Base string `json:"uriBaseId"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
	Message    sarifText `json:"message,omitzero"`
	Properties struct {
		Sheet string `json:"sheet,omitempty"`
		Cell  string `json:"cell,omitempty"`
	} `json:"properties,omitzero"`
}

func (r *Report) sarif() sarifLog {
	run := sarifRun{Results: []sarifResult{}}
	driver := sarifDriver{Name: "rulesheet", Version: r.Version, InformationURI: homePage}
	codes := check.ExplainedCodes()
	for _, code := range codes {
		e, _ := check.Explain(code)
		driver.Rules = append(driver.Rules, sarifRule{
			ID: code, Short: plainText(e.Summary), Full: plainText(e.Meaning), Help: plainText(e.Fix),
			HelpURI: homePage + "/blob/main/docs/codes.md#" + string(code),
		})
	}
	run.Tool.Driver = driver
	findings := r.findings()
	if over := len(findings) - maxSARIFResults; over > 0 {
		isError := func(f finding) bool { return f.Severity == diag.Error }
		findings = append(lists.Filter(findings, isError), slices.DeleteFunc(findings, isError)...)[:maxSARIFResults]
		note := message.String("This log leaves out {count:# finding|# findings}, which `rulesheet check` lists.", over)
		run.Invocations = []sarifInvocation{{true, []sarifNotification{{plainText(note)}}}}
	}
	for _, f := range findings {
		result := sarifResult{
			RuleID: f.Code, RuleIndex: slices.Index(codes, f.Code), Level: f.Severity,
			Message: plainText(f.sentence()), Locations: []sarifLocation{locate(f.Place)},
			Fingerprints: map[string]string{"rulesheet/v1": f.fingerprint},
		}
		// GitHub knows a finding by a hash of its line, and warns of any but its own. A workbook has no lines, and
		// all its findings would share one hash, so they name the whole file, for which GitHub takes ours.
		if f.Sheet != "" {
			result.Locations[0].Physical.Region.StartLine = 0
			result.Fingerprints["primaryLocationLineHash"] = f.fingerprint + ":1"
		}
		for i, related := range f.Related[:min(len(f.Related), maxSARIFRelated)] {
			location := locate(related.Place)
			location.ID = i + 1
			location.Message = plainText(excerpt.RelatedText(related, f.Place))
			result.Related = append(result.Related, location)
		}
		run.Results = append(run.Results, result)
	}
	return sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}}
}

func locate(p diag.Place) sarifLocation {
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: p.File}).String()
	location.Physical.Artifact.Base = "%SRCROOT%"
	location.Physical.Region.StartLine = line(p)
	location.Properties.Sheet, location.Properties.Cell = p.Sheet, p.Cell()
	return location
}

// In a SARIF message, braces make a placeholder and "[text](target)" a link.
// Only a space breaks a link for every viewer, as not all of them obey a backslash.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (", "\n\n", " ", "\n", " ")

func plainText(text string) sarifText { return sarifText{termtext.Safe(sarifEscapes.Replace(text))} }
