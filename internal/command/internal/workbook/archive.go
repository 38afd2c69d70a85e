package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const relationshipTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

// archive is a workbook's parts. Those that are not changed are copied as they are.
type archive struct {
	original *zip.Reader
	changed  map[string]string
}

// read returns a part, or "" if there is none.
func (a *archive) read(name string) string {
	if text, ok := a.changed[name]; ok {
		return text
	}
	data, _ := fs.ReadFile(a.original, name)
	return string(data)
}

// unusedName fills in a pattern's number so that it names no part.
func (a *archive) unusedName(pattern string) string {
	for n := 1; ; n++ {
		if name := fmt.Sprintf(pattern, n); a.read(name) == "" {
			return name
		}
	}
}

// append adds to the end of a part's root element.
func (a *archive) append(name, markup string) {
	text := a.read(name)
	end := max(0, strings.LastIndex(text, "</"))
	a.changed[name] = text[:end] + markup + text[end:]
}

type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func relationshipsPart(part string) string {
	folder, name := path.Split(part)
	return folder + "_rels/" + name + ".rels"
}

// relationships lists what a part refers to, each Target as a part's name.
func (a *archive) relationships(part string) []relationship {
	var parsed struct {
		List []relationship `xml:"Relationship"`
	}
	_ = xml.Unmarshal([]byte(a.read(relationshipsPart(part))), &parsed) // a part may have none
	for i, r := range parsed.List {
		target, isAbsolute := strings.CutPrefix(r.Target, "/")
		if !isAbsolute {
			target = path.Join(path.Dir(part), target)
		}
		parsed.List[i].Target = target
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

// relate adds a part that a worksheet refers to, and returns the reference's id.
func (a *archive) relate(sheet, kind, part, contentType, text string) string {
	name := relationshipsPart(sheet)
	if len(a.relationships(sheet)) == 0 {
		a.changed[name] = xml.Header + `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>`
	}
	id := ""
	for n := 1; id == "" || a.related(sheet, id) != ""; n++ {
		id = fmt.Sprintf("rId%d", n)
	}
	target := strings.Repeat("../", strings.Count(sheet, "/")-1) + strings.TrimPrefix(part, "xl/")
	a.append(name, fmt.Sprintf(`<Relationship Id=%q Type="%s/%s" Target=%q/>`, id, relationshipTypes, kind, target))
	a.append("[Content_Types].xml", fmt.Sprintf(`<Override PartName="/%s" ContentType=%q/>`, part, contentType))
	a.changed[part] = text
	return id
}

// worksheets returns the part of each tab, by name.
func (a *archive) worksheets() map[string]string {
	book := a.related("", "officeDocument")
	var parsed struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	_ = xml.Unmarshal([]byte(a.read(book)), &parsed) // a tab that is not found is reported
	parts := map[string]string{}
	for _, sheet := range parsed.Sheets {
		parts[sheet.Name] = a.related(book, sheet.ID)
	}
	return parts
}

func (a *archive) bytes() ([]byte, error) {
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
	for _, part := range a.original.File {
		if _, isChanged := a.changed[part.Name]; !isChanged {
			if err := out.Copy(part); err != nil {
				return nil, err
			}
		}
	}
	err := out.Close()
	return file.Bytes(), err
}
