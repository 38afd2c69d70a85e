package ingest

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulesheet/rulesheet/ingest/internal/xmlscan"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// archive is the zip file that holds a workbook's parts.
type archive struct {
	parts map[string]*zip.File
}

// partKey makes part names comparable: they ignore case, and some programs write backslashes.
func partKey(name string) string {
	return strings.ToLower(path.Clean("/" + strings.ReplaceAll(name, `\`, "/")))
}

func openArchive(data []byte) (*archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fault(diag.Read, "If it is still being saved or synced, try again. Otherwise restore it from version control.",
			"The workbook is damaged: the file is cut short, or its bytes were changed.")
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)

	// archive/zip fails a part that inflates past its declared size.
	a, left := &archive{parts: map[string]*zip.File{}}, min(maxInflatedSize, max(ratioFloor, maxRatio*uint64(len(data))))
	limit := left
	for _, file := range reader.File {
		if file.UncompressedSize64 > left {
			return nil, fault(diag.Limit, "Delete unused rows and columns in Excel, or split the workbook.",
				"The workbook unpacks to more than the limit of %d MiB for a file of its size.", limit>>20)
		}
		if file.Flags&1 != 0 {
			return nil, encrypted()
		}
		left -= file.UncompressedSize64
		a.parts[partKey(file.Name)] = file
	}
	return a, nil
}

func (a *archive) has(name string) bool { return a.parts[partKey(name)] != nil }

func (a *archive) size(name string) int {
	if !a.has(name) {
		return 0
	}
	return int(min(a.parts[partKey(name)].UncompressedSize64, 1<<31-1))
}

// scan calls visit with a scanner that stands on a part's root element.
func (a *archive) scan(name string, visit func(*xmlscan.Scanner)) *diag.Diagnostic {
	if !a.has(name) {
		return damaged("its part " + name + " is missing")
	}
	part, err := a.parts[partKey(name)].Open()
	if err != nil {
		return partFault(name, err)
	}
	defer func() { _ = part.Close() }()

	source := asUTF8(part)
	if a.size(name) > 2*chunkSize {
		ahead := readAhead(source)
		defer ahead.stop()
		source = ahead
	}
	scanner := xmlscan.New(source, a.size(name))
	if scanner.Child(0) {
		visit(scanner)
	} else {
		scanner.Fail(xmlscan.ErrTruncated)
	}
	if scanner.Child(0) { // reads to the end, where the checksum is verified
		scanner.Fail(xmlscan.ErrMalformed)
	}
	if scanner.Err() != nil {
		return partFault(name, scanner.Err())
	}
	return nil
}

func asUTF8(part io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(part, 16)
	if mark, _ := buffered.Peek(2); utf16Order(mark) != nil {
		return transform.NewReader(buffered, unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder())
	}
	return buffered
}

func partFault(name string, err error) *diag.Diagnostic {
	if found, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return found
	}
	switch {
	case errors.Is(err, xmlscan.ErrTooLong):
		return cellTooLong()
	case errors.Is(err, xmlscan.ErrTooDeep):
		return fault(diag.Limit, repairHint, "The workbook's XML is nested deeper than the limit of %d levels.", xmlscan.MaxDepth)
	case errors.Is(err, xmlscan.ErrMalformed), errors.Is(err, xmlscan.ErrTruncated):
		return damaged("in " + name + ", " + err.Error())
	}
	return damaged("its part " + name + " cannot be unpacked")
}

// relation is a link from one part to another.
type relation struct{ id, kind, target string }

// relations returns the links of a part; the archive's own are those of "".
func (a *archive) relations(part string) ([]relation, *diag.Diagnostic) {
	folder, base := path.Split(part)
	name := folder + "_rels/" + base + ".rels"
	if !a.has(name) {
		return nil, nil
	}
	var links []relation
	err := a.scan(name, func(s *xmlscan.Scanner) {
		for s.Child(1) && len(links) < 10*maxTabs {
			target := strings.ReplaceAll(s.Attr("Target"), `\`, "/")
			if !strings.HasPrefix(target, "/") {
				target = path.Join(folder, target)
			}
			links = append(links, relation{s.Attr("Id"), path.Base(s.Attr("Type")), strings.TrimPrefix(target, "/")})
		}
	})
	return links, err
}
