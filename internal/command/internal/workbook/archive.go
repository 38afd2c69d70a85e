package workbook

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/partname"
)

const relationshipTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

// archive is a workbook's parts. Those that are not changed are copied as they are.
type archive struct {
	// original is by partname.Key, and changed by name.
	original map[string]*zip.File
	changed  map[string]string
	// used gives the last number that was filled into each pattern of names.
	used map[string]int
	// types declares the parts that were added. Each is a tag that lacks its "<" and prefix.
	types []string
}

func newArchive() *archive {
	return &archive{original: map[string]*zip.File{}, changed: map[string]string{}, used: map[string]int{}}
}

func openArchive(file []byte) (*archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	a := newArchive()
	for _, part := range reader.File {
		a.original[partname.Key(part.Name)] = part
	}
	return a, nil
}

// spelling returns a part's name as the archive has it.
func (a *archive) spelling(name string) string {
	if part := a.original[partname.Key(name)]; part != nil {
		return part.Name
	}
	return name
}

func (a *archive) has(name string) bool {
	return a.original[partname.Key(name)] != nil || a.changed[name] != ""
}

// read returns a part, or "" if there is none.
func (a *archive) read(name string) string {
	text, isChanged := a.changed[a.spelling(name)]
	if part := a.original[partname.Key(name)]; part != nil && !isChanged {
		if content, err := part.Open(); err == nil {
			data, _ := io.ReadAll(content) // what is cut short is found when it is parsed
			return string(data)
		}
	}
	return text
}

func (a *archive) write(name, text string) { a.changed[a.spelling(name)] = text }

// unusedName fills in a pattern's number so that it names no part.
func (a *archive) unusedName(pattern string) string {
	for {
		a.used[pattern]++
		if name := fmt.Sprintf(pattern, a.used[pattern]); !a.has(name) {
			return name
		}
	}
}

// append adds to the end of a part's root element.
func (a *archive) append(name, markup string) {
	text := a.read(name)
	end := max(0, strings.LastIndex(text, "</"))
	a.write(name, text[:end]+markup+text[end:])
}

// rootPrefix returns that of a part's root element, with its colon, or "".
func rootPrefix(text string) string {
	end := text[strings.LastIndex(text, "</")+1:]
	return strings.TrimPrefix(end[:strings.IndexByte(end, ':')+1], "/")
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// relationships lists what a part refers to, each Target as a part's name.
func (a *archive) relationships(part string) []relationship {
	var parsed struct {
		List []relationship `xml:"Relationship"`
	}
	_ = xml.Unmarshal([]byte(a.read(partname.Relationships(part))), &parsed) // a part may have none
	for i, r := range parsed.List {
		parsed.List[i].Target = partname.Resolve(part, r.Target)
	}
	return parsed.List
}

// related returns the part that another refers to by that id, or as that kind; or "".
func (a *archive) related(part, idOrKind string) string {
	for _, r := range a.relationships(part) {
		if r.ID == idOrKind || strings.HasSuffix(r.Type, "/"+idOrKind) {
			return r.Target
		}
	}
	return ""
}

// relate adds a part that another refers to, and returns the reference's id.
func (a *archive) relate(from, kind, part, contentType, text string) string {
	name, taken := partname.Relationships(from), a.targets(from)
	if len(taken) == 0 {
		a.write(name, xml.Header+`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>`)
	}
	id := ""
	for n := 1; id == "" || taken[id] != ""; n++ {
		id = fmt.Sprintf("rId%d", n)
	}
	a.append(name, fmt.Sprintf(`<%sRelationship Id=%q Type="%s/%s" Target=%q/>`,
		rootPrefix(a.read(name)), id, relationshipTypes, kind, partname.Target(from, part)))
	a.types = append(a.types, fmt.Sprintf(`Override PartName="/%s" ContentType=%q/>`, part, contentType))
	a.write(part, text)
	return id
}

// targets returns what a part refers to, by id.
func (a *archive) targets(part string) map[string]string {
	targets := map[string]string{}
	for _, r := range a.relationships(part) {
		targets[r.ID] = r.Target
	}
	return targets
}

func (a *archive) mainPart() string {
	return cmp.Or(a.related("", "officeDocument"), "xl/workbook.xml")
}

// worksheets returns the part of each tab, by name.
func (a *archive) worksheets() map[string]string {
	book := a.mainPart()
	var parsed struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	_ = xml.Unmarshal([]byte(a.read(book)), &parsed) // a tab that is not found is reported
	parts, targets := map[string]string{}, a.targets(book)
	for _, sheet := range parsed.Sheets {
		parts[sheet.Name] = targets[sheet.ID]
	}
	return parts
}

func (a *archive) bytes() ([]byte, error) {
	if opener := "<" + rootPrefix(a.read(partname.ContentTypes)); len(a.types) > 0 {
		a.append(partname.ContentTypes, opener+strings.Join(a.types, opener))
	}
	var file bytes.Buffer
	out := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(a.changed)) {
		part, err := out.Create(name)
		if err == nil {
			_, err = io.WriteString(part, a.changed[name])
		}
		if err != nil {
			return nil, err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(a.original)) {
		part := a.original[key]
		if _, isChanged := a.changed[part.Name]; !isChanged {
			if err := out.Copy(part); err != nil {
				return nil, err
			}
		}
	}
	err := out.Close()
	return file.Bytes(), err
}
