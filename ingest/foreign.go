package ingest

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/charset"
	"github.com/rulesheet/rulesheet/internal/base/message"
)

const (
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" // .xls, and any encrypted workbook
)

var (
	textExtensions     = []string{".csv", ".tsv", ".tab"}
	workbookExtensions = []string{".xlsx", ".xlsm"}
	refusedExtensions  = []string{".xls", ".xlsb", ".ods", ".fods", ".numbers"}

	saveAsHint  = message.New("Open it, choose File > Save As, and save it as an Excel Workbook (.xlsx).")
	numbersHint = message.New("In Numbers, choose File > Export To > Excel, and use the .xlsx.")
)

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// IsSheetFile reports whether a name has a spreadsheet's extension, even one
// that is refused with advice, such as .xls. A lock file has not.
func IsSheetFile(name string) bool {
	return slices.Contains(slices.Concat(textExtensions, workbookExtensions, refusedExtensions), extension(name)) &&
		!IsLockFile(name)
}

// IsLockFile reports whether a name is one that Excel, LibreOffice, WPS or
// macOS puts beside a real file.
func IsLockFile(name string) bool {
	base := filepath.Base(name)
	return strings.HasPrefix(base, "~$") || strings.HasPrefix(base, ".~") || strings.HasPrefix(base, "._")
}

func refusal(kind, hint message.Text) error {
	return unreadable(message.New("The file is {kind}, which cannot be read as a sheet.", kind), hint).Err()
}

func refuseFolder(path string) error {
	if extension(path) == ".numbers" {
		return refusal(message.New("an Apple Numbers document (.numbers)"), numbersHint)
	}
	return unreadable(message.New("This is a folder, not a sheet."),
		message.New("Name the files in it with a pattern such as *.csv.")).Err()
}

// refuseForeign says what a file is, if it is neither a zip archive nor a text sheet.
func refuseForeign(name string, data []byte) error {
	head := strings.ToLower(strings.TrimLeft(string(data[:min(len(data), 2048)]), "\ufeff \t\r\n"))
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(head, prefix) })
	}
	switch ext := extension(name); {
	case bytes.HasPrefix(data, []byte(compoundMagic)):
		return refuseCompound(data)
	case starts("version https://git-lfs.", "version https://hawser."):
		return unreadable(message.New("The file is a git LFS pointer: the sheet itself was not downloaded."),
			message.New("Run `git lfs pull`. In CI, turn on LFS in the checkout step.")).Err()
	case starts("/annex/objects/"):
		return unreadable(message.New("The file is a git-annex pointer: the sheet itself was not downloaded."),
			message.New("Run `git annex get`.")).Err()
	case IsLockFile(name):
		return refusal(message.New("a lock file that a program keeps beside an open document"),
			message.New("Name the document itself."))
	case starts("<?xml") && strings.Contains(head, "opendocument"):
		return refusal(message.New("a flat OpenDocument spreadsheet (.fods)"), saveAsHint)
	case starts("<?xml"):
		return refusal(message.New("an XML document"), saveAsHint)
	case starts("<!doctype html", "<html", "<table"):
		return refusal(message.New("a web page"),
			message.New("If it was downloaded, sign in and download it again. Otherwise open it in Excel and save it as .xlsx."))
	case starts("%pdf-"):
		return refusal(message.New("a PDF document"), message.New("Use the spreadsheet that it was made from."))
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return refusal(message.New("a gzip archive"), message.New("Unpack it first."))
	case slices.Contains(workbookExtensions, ext) || slices.Contains(refusedExtensions, ext):
		return refuseMisnamed(ext, data)
	}
	return nil
}

func refuseCompound(data []byte) error {
	has := func(stream string) bool { // streams are named in UTF-16
		return bytes.Contains(data, []byte(strings.Join(strings.Split(stream, ""), "\x00")))
	}
	switch {
	case has("EncryptedPackage") || has("EncryptionInfo"):
		return encrypted()
	case has("Workbook") || has("Book"):
		return refusal(message.New("an Excel 97-2003 workbook (.xls)"), saveAsHint)
	}
	return refusal(message.New("an old Office document, or a damaged Excel 97-2003 workbook (.xls)"), saveAsHint)
}

func encrypted() error {
	return unreadable(message.New("The workbook is encrypted with a password."),
		message.New("In Excel, choose File > Info > Protect Workbook > Encrypt with Password, clear the password, and save.")).Err()
}

func refuseMisnamed(ext string, data []byte) error {
	if len(data) == 0 {
		return unreadable(message.New("The file is empty: it has 0 bytes."), retryHint).Err()
	}
	if err := findConflict(data); err != nil {
		return err
	}
	if bytes.IndexByte(data, 0) < 0 || charset.UTF16(data) != "" {
		return unreadable(message.New("The file is named {extension}, but holds plain text.", ext),
			message.New("If it is CSV, rename it to end in .csv.")).Err()
	}
	return damaged("The workbook is damaged: it is named {extension}, but is no workbook of any known kind.", ext).Err()
}

// refuseArchive says what a zip archive is that has no workbook in it.
func refuseArchive(a archive) error {
	switch {
	case a.has("xl/workbook.bin"):
		return refusal(message.New("an Excel Binary Workbook (.xlsb)"), saveAsHint)
	case a.has("content.xml") || a.has("mimetype"):
		return refusal(message.New("an OpenDocument file (.ods)"), saveAsHint)
	case a.has("index/document.iwa") || a.has("index.zip") || a.has("index.xml"):
		return refusal(message.New("an Apple Numbers document (.numbers)"), numbersHint)
	case a.has("word/document.xml") || a.has("ppt/presentation.xml"):
		return refusal(message.New("a Word or PowerPoint document"),
			message.New("Copy its table into Excel, and save that as .xlsx."))
	}
	return refusal(message.New("a zip archive with no workbook in it"),
		message.New("Unpack it, or save the sheet again from Excel as .xlsx."))
}
