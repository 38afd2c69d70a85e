package codegen_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulesheet/rulesheet/codegen/internal/ir"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/command/diff"
	"github.com/rulesheet/rulesheet/internal/testkit/testenv"
	"github.com/rulesheet/rulesheet/schema"
	"github.com/rulesheet/rulesheet/schema/project"
)

const (
	drawsOfEach = 10_000
	// mostDrawnInFull keeps a public table of thousands of pools from taking minutes. Its other pools get fewer draws.
	mostDrawnInFull = 60
	refused         = "^(damaged|mismatch) ."
)

func conformanceSubjects(t *testing.T) []*subject {
	r := rand.New(rand.NewPCG(*conformanceSeed, 0))
	sample := newSubject(t, "sample", load(t, "testdata/sample", ""))
	sample.addDamage(t)
	sample.addTampering(t)
	sample.addEdits(t)
	subjects := []*subject{sample}
	for _, name := range []string{"awkward", "cells", "events", "translations"} {
		subjects = append(subjects, newSubject(t, name, load(t, unpack(t, name), "")))
	}
	whole := load(t, unpack(t, "targets"), "")
	for _, name := range []string{"client", "server"} {
		subjects = append(subjects, newSubject(t, name, forTarget(whole, name)))
	}
	for _, dir := range testenv.RuleSets(t) {
		subjects = append(subjects, newSubject(t, "games/"+filepath.Base(dir), load(t, dir, "")))
	}
	for i := range 4 {
		subjects = append(subjects, newSubject(t, fmt.Sprint("random/meanings", i), load(t, randomMeanings(t, r), "")))
	}
	for i := range 8 {
		subjects = append(subjects, evolvingSubject(t, r, fmt.Sprint("random/types", i), min(1+i, 2)))
	}
	if testenv.HasShared(t, "cases") {
		subjects = append(subjects, caseSubjects(t)...)
	}
	return subjects
}

func caseSubjects(t *testing.T) (subjects []*subject) {
	for _, file := range testenv.Cases(t) {
		p, err := project.Load(file, project.Options{})
		if dir := filepath.Dir(file); err == nil && len(p.Blockers()) == 0 {
			subjects = append(subjects, newSubject(t, "cases/"+filepath.Base(filepath.Dir(dir))+"/"+filepath.Base(dir), p.Build))
		}
	}
	return subjects
}

// newSubject has the steps that load a project's own data and make every call.
func newSubject(t *testing.T, name string, b *schema.Build) *subject {
	s := &subject{name: name, build: b, Program: ir.New(b)}
	s.calls = callsOf(s.Program)
	s.addData(t, "its own data", "", b, drawsOfEach)
	return s
}

// addData loads a build that has the subject's own tables and columns, and makes every call.
func (s *subject) addData(t *testing.T, about, path string, b *schema.Build, draws int) {
	exported := exportJSON(t, b)
	s.addLoad(about, path, fmt.Sprintf("ok %x", sha256.Sum256(exported)))
	tables := parsed[struct{ Tables jsonObject }](t, exported).Tables
	s.addCalls(t, about, lists.Map(s.Tables, func(table *ir.Table) json.RawMessage { return tables[table.Name] }), draws)
}

func (s *subject) addLoad(about, path, want string) {
	s.steps = append(s.steps, step{command: "load " + path, about: about, want: want})
}

func (s *subject) addCalls(t *testing.T, about string, tables []json.RawMessage, draws int) {
	o := newOracle(t, s.Program, tables)
	for i, c := range s.calls {
		for _, each := range o.steps(c, draws) {
			each.command, each.about = strings.TrimSpace(fmt.Sprint(i, " ", each.command)), about+", "+c.String()
			s.steps = append(s.steps, each)
		}
	}
}

// saver returns a function that writes a new file, and returns its path.
func saver(t *testing.T) func(data []byte) string {
	dir, count := t.TempDir(), 0
	return func(data []byte) string {
		count++
		path := filepath.Join(dir, fmt.Sprint(count))
		testenv.Write(t, path, string(data))
		return path
	}
}

func (s *subject) addDamage(t *testing.T) {
	whole, save := stored2(t), saver(t)
	for i := range whole {
		if i < bodyAt || i%7 == 0 || i > len(whole)-8 {
			flipped := slices.Clone(whole)
			flipped[i] ^= 1 << (i % 8)
			s.addLoad(fmt.Sprint("a flipped bit at ", i), save(flipped), refused)
			s.addLoad(fmt.Sprint("a prefix of ", i), save(whole[:i]), "^damaged .")
		}
	}
	later := slices.Clone(whole)
	later[versionAt] = 3
	s.addLoad("a later format", save(resealed(later)), "^mismatch .*format 3")
	s.addLoad("one more byte", save(append(slices.Clone(whole), 0)), "^damaged .")
	s.addLoad("changed line ends", save(bytes.ReplaceAll(whole, []byte("\r\n"), []byte("\n"))), "^damaged .")
	s.addLoad("JSON", save(exportJSON(t, s.build)), "^damaged .")
	s.addLoad("another project", save(snapshot(t, inFormat(2, load(t, "testdata/wide", "")))), "^mismatch .")
	s.addLoad("format 1", save(stored(t)), "^mismatch .*format 1")
	s.steps[len(s.steps)-1].notGo = true
}

// addTampering changes a byte and mends the checksums. What Go refuses, every language must.
func (s *subject) addTampering(t *testing.T) {
	whole, save := stored2(t), saver(t)
	for i := bodyAt; i < len(whole); i++ {
		others := []byte{0, whole[i] + 2, 1, whole[i] - 2, 0xff, whole[i] + 1}
		switch {
		case i >= dataAt(whole):
			others = others[i%3*2:][:2]
		case i%5 == 0:
			others = others[i%len(others):][:1]
		default:
			continue
		}
		for _, b := range others {
			changed, about := slices.Clone(whole), fmt.Sprintf("byte %d made %d", i, b)
			changed[i] = b
			s.steps = append(s.steps, step{command: "load " + save(resealed(changed)), about: about, tampered: true})
			for number, c := range s.calls {
				if c.op == opRows {
					s.steps = append(s.steps, step{command: fmt.Sprint(number), about: about + ", " + c.String(), tampered: true})
				}
			}
		}
	}
}

// addEdits gives the sample's code the data of other versions of its project file.
func (s *subject) addEdits(t *testing.T) {
	save := saver(t)
	s.addData(t, "an edition", save(snapshot(t, load(t, "testdata/sample", "event"))), load(t, "testdata/sample", "event"), 100)
	for _, edit := range sampleEdits {
		about, path := fmt.Sprintf("%q for %q", edit.changed, edit.old), save(snapshot(t, edited(t, edit.old, edit.changed)))
		if edit.refusal != "" {
			s.addLoad(about, path, "^mismatch .*"+regexp.QuoteMeta(edit.refusal))
			continue
		}
		s.addLoad(about, path, "")
		tables := parsed[struct{ Tables jsonObject }](t, exportJSON(t, s.build)).Tables
		s.addCalls(t, about, lists.Map(s.Tables, func(table *ir.Table) json.RawMessage { return tables[table.Name] }), 100)
	}
}

// evolvingSubject is a random project, which is given the snapshots of random changes to it.
func evolvingSubject(t *testing.T, r *rand.Rand, name string, format int) *subject {
	const changes = 50
	d, old, save := newDesign(r, format), t.TempDir(), saver(t)
	(&evolution{program: d, data: d, r: r}).write(t, old)
	s, fitting := newSubject(t, name, load(t, old, "")), 0
	for i := range changes {
		e := &evolution{program: d, data: d.changed(t, r), r: r}
		dir, about, first := t.TempDir(), fmt.Sprint("change ", i), len(s.steps)
		printed := e.write(t, dir)
		path := save(snapshot(t, load(t, dir, "")))
		if e.fits() {
			fitting++
			s.addLoad(about, path, "")
			s.addCalls(t, about, parsed[[]json.RawMessage](t, []byte(printed)), 50)
		} else {
			s.addLoad(about, path, "^mismatch .")
		}
		for at := first; at < len(s.steps); at++ {
			s.steps[at].onlyGo = format == 1 || e.data.Format == 1
		}
		result, err := diff.Run(diff.Request{Old: old, New: dir, Breaking: true})
		testenv.Check(t, err)
		breaks := result.Changes[0].Breaks
		if e.fits() == slices.ContainsFunc(breaks, func(b diff.Break) bool { return b.Code == diff.Schema }) {
			t.Errorf("%s, %s: should fit: %t; diff says %v\nThe program:\n%s\nThe data:\n%s", name, about, e.fits(), breaks,
				testenv.Read(t, old+"/rulesheet.yaml"), testenv.Read(t, dir+"/rulesheet.yaml"))
		}
	}
	if fitting < changes/10 || fitting > changes*9/10 {
		t.Errorf("%s: %d of %d changes fit, which tests one side too little", name, fitting, changes)
	}
	return s
}

// awkwardNames are keywords, names that the libraries and the generated code use, and what no identifier can hold.
var awkwardNames = strings.Split("__proto__,constructor,prototype,toString,valueOf,class,default,new,delete,function,end,nil,"+
	"then,local,self,this,await,yield,eval,arguments,undefined,namespace,object,event,params,base,System,Object,Map,Array,"+
	"Error,Equals,GetHashCode,GetType,value,rows,get,load,tables,table,digest,pcg,pool,key,index,length,decimal_,Chance,Time,"+
	"type,t,r,名称,道具 表,é,Ünï,2h,a b,a-b,x'y,$,*/,]],--,${x},ⸯ,𠮷", ",")

var awkwardTexts = []string{
	"plain", "火", "😀 𠮷", `say "hi"`, `\n\u0041\`, "two\nlines", "*/ ]] --[[ </summary> ${x} `", "a\u2028b\u0085c", "%41",
	"__proto__", strings.Repeat("long é", 40),
}

var placeholder = regexp.MustCompile(`«[^»]*»`)

// randomMeanings writes a project that has every meaning, with awkward names and texts and random figures.
func randomMeanings(t *testing.T, r *rand.Rand) string {
	// Columns and members have one order of the names, and tables and types another.
	orders, names := map[bool][]int{false: r.Perm(len(awkwardNames)), true: r.Perm(len(awkwardNames))}, map[string]string{}
	fill := func(mark string) string {
		word := strings.Trim(mark, "«»")
		var least, most int64
		switch n, _ := fmt.Sscanf(word, "%d..%d", &least, &most); {
		case n == 2:
			return fmt.Sprint(least + r.Int64N(most-least+1))
		case strings.Contains(word, "="):
			word, choices, _ := strings.Cut(word, "=")
			names[word] = pick(r, strings.Split(choices, "|"))
			return names[word]
		case strings.Contains(word, "|"):
			return pick(r, strings.Split(word, "|"))
		case word == "text":
			return `"` + strings.ReplaceAll(pick(r, awkwardTexts), `"`, `""`) + `"`
		case word == "doc":
			return fmt.Sprintf("%+q", pick(r, awkwardTexts))
		case names[word] == "":
			isType := word[0] < 'a'
			names[word], orders[isType] = awkwardNames[orders[isType][0]], orders[isType][1:]
			if isType {
				names[word] = strings.ReplaceAll(names[word], "/", "#")
			}
		}
		return names[word]
	}
	return testenv.Folder(t, placeholder.ReplaceAllStringFunc(testenv.Read(t, "testdata/conformance/meanings.txtar"), fill))
}

// sampleEdits are changes to the sample's project file, with what its code says of their data. All languages use these words.
var sampleEdits = []struct{ old, changed, refusal string }{
	{"slot: slot, ", "", ""},
	{", strict: false", ", strict: false, growing: false", ""},
	{"kind: {item: 10, box: 20, gold: -1}", "kind: {gold: -1, gem: 5, box: 20, item: 10}", ""},
	{"element: [fire, ice, wind]", "element: {wind: 3, ice: 2, fire: 1}", ""},
	{"      maybe: int?\n      note: string?", "      note: string?\n      maybe: int?", ""},
	{"small: int32", "little: {type: int32, from: small, was: [tiny, small]}", ""},
	{"  scalars:\n", "  singles:\n    was: scalars\n", ""},
	{"mend: {share: chance}", "mend: {part: {type: chance, was: share}}", ""},
	{"  scalars:\n", "  singles:\n", "scalars: the program has this table, and the snapshot lacks it"},
	{"small: int32", "little: {type: int32, from: small}", "scalars.small: the program needs its int32, and the snapshot lacks it"},
	{"small: int32", "small: int", "scalars.small: the type is int32 in the program and int in the snapshot"},
	{"ids: list<int>", "ids: list<int?>", "compounds.ids: the type is list<int> in the program and list<int?> in the snapshot"},
	{"share: chance", "share: chance?",
		"compounds.effect.mend.share: the type is chance in the program and chance? in the snapshot"},
	{"gold: -1", "gold: -2", "compounds.kind: the member gold is -1 in the program and -2 in the snapshot"},
	{"first_item: ref<items>", "first_item: int", "config.first_item: the program has ref [items.id], and the snapshot does not"},
	{"key: code", "key: big", "scalars: the program has key [scalars.code], and the snapshot has key [scalars.big]"},
	{"box: items.id", "box: null", "compounds.what: the program has to box [items.id], and the snapshot has to box []"},
	{"bands: {from: from, to: to}", "", "ranks: the program has bands [], and the snapshot does not"},
	{"to: to}", "to: to, gaps: true}", ""},
	{"to: to}", "to: to, overlaps: true}", "ranks: the snapshot has bands.overlaps, and the program does not"},
	{"maybe: int?\n      note: string?", "maybe: {type: int?, was: note}",
		"scalars.note: the program has both it and maybe where the snapshot has only maybe"},
	{", fallback: back", "", "forge: the program has chain.fallback [forge.back], and the snapshot does not"},
}
