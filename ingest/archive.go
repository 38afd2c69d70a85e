package ingest

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rulesheet/rulesheet/ingest/internal/xmlscan"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/base/partname"
	"github.com/rulesheet/rulesheet/schema/diag"
)

// archive is the zip file that holds a workbook's parts, by partname.Key.
type archive map[string]*zip.File

func openArchive(data []byte) (archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		text := message.New("The workbook is damaged: the file is cut short, or its bytes were changed.")
		return nil, unreadable(text, retryHint).Err()
	}
	reader.RegisterDecompressor(zip.Deflate, newInflater)

	// archive/zip fails a part that inflates past its declared size.
	limit := min(maxInflatedSize, max(ratioFloor, maxRatio*uint64(len(data))))
	left := limit
	a := archive{}
	for _, file := range reader.File {
		if file.UncompressedSize64 > left {
			text := message.New("The workbook unpacks to more than the limit of {size} MiB for a file of its size.", limit>>20)
			return nil, overLimit(text, message.New("Delete unused rows and columns in Excel, or split the workbook.")).Err()
		}
		if file.Flags&1 != 0 {
			return nil, encrypted()
		}
		left -= file.UncompressedSize64
		a[partname.Key(file.Name)] = file
	}
	return a, nil
}

func (a archive) has(name string) bool { return a[partname.Key(name)] != nil }

func (a archive) size(name string) int {
	if !a.has(name) {
		return 0
	}
	return int(min(a[partname.Key(name)].UncompressedSize64, 1<<31-1))
}

// scan calls visit with a scanner that stands on a part's root element.
func (a archive) scan(name string, visit func(*xmlscan.Scanner)) error {
	if !a.has(name) {
		return damaged("The workbook is damaged: its part {part} is missing.", name).Err()
	}
	part, err := a[partname.Key(name)].Open()
	if err != nil {
		return partError(name, err)
	}
	defer func() { _ = part.Close() }()

	source := asUTF8(part)
	if a.size(name) > worthReadingAhead {
		ahead, stop := readAhead(source)
		defer stop()
		source = ahead
	}
	err = xmlscan.Scan(source, func(scanner *xmlscan.Scanner) {
		if scanner.Child(0) {
			visit(scanner)
		} else {
			scanner.Fail(xmlscan.ErrTruncated)
		}
		if scanner.Child(0) { // reads to the end, where the checksum is verified
			scanner.Fail(xmlscan.ErrMalformed)
		}
	})
	if err != nil {
		return partError(name, err)
	}
	return nil
}

// asUTF8 follows a part's byte order mark. One that has none is spared a copy.
func asUTF8(part io.Reader) io.Reader {
	source := bufio.NewReaderSize(part, 0)
	if first, _ := source.Peek(1); string(first) == "<" {
		return source
	}
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

func partError(name string, err error) error {
	switch _, isWorded := errors.AsType[*diag.Diagnostic](err); {
	case isWorded:
		return err
	case errors.Is(err, xmlscan.ErrTooLong):
		return cellTooLong.Err()
	case errors.Is(err, xmlscan.ErrTooDeep):
		text := message.New("The workbook's XML is nested deeper than the limit of {depth} levels.", xmlscan.MaxDepth)
		return overLimit(text, repairHint).Err()
	case errors.Is(err, xmlscan.ErrMalformed):
		return damaged("The workbook is damaged: in {part}, its XML is malformed.", name).Err()
	case errors.Is(err, xmlscan.ErrTruncated):
		return damaged("The workbook is damaged: in {part}, its XML is cut short.", name).Err()
	}
	return damaged("The workbook is damaged: its part {part} cannot be unpacked.", name).Err()
}

// relation is a link from one part to another.
type relation struct{ id, kind, target string }

// relations returns the links of a part; the archive's own are those of "".
func (a archive) relations(part string) ([]relation, error) {
	name := partname.Relationships(part)
	if !a.has(name) {
		return nil, nil
	}
	var links []relation
	err := a.scan(name, func(s *xmlscan.Scanner) {
		for s.Child(1) && len(links) < 10*maxTabs {
			links = append(links, relation{s.Attr("Id"), path.Base(s.Attr("Type")), partname.Resolve(part, s.Attr("Target"))})
		}
	})
	return links, err
}
