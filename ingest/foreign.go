package ingest

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/schema/diag"
)

const (
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" // .xls, and any encrypted workbook

	saveAsHint  = "Open it, choose File > Save As, and save it as an Excel Workbook (.xlsx)."
	numbersHint = "In Numbers, choose File > Export To > Excel, and use the .xlsx."
	repairHint  = "Open it in Excel and save it again, or restore it from version control."
)

var (
	textExtensions     = []string{".csv", ".tsv", ".tab"}
	workbookExtensions = []string{".xlsx", ".xlsm"}
	refusedExtensions  = []string{".xls", ".xlsb", ".ods", ".fods", ".numbers"}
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

func refusal(what, hint string) *diag.Diagnostic {
	return fault(diag.Read, hint, "The file is %s, which cannot be read as a sheet.", what)
}

func damaged(cause string) *diag.Diagnostic {
	return fault(diag.Read, repairHint, "The workbook is damaged: %s.", cause)
}

func refuseFolder(path string) error {
	if extension(path) == ".numbers" {
		return refusal("an Apple Numbers document (.numbers)", numbersHint)
	}
	return fault(diag.Read, "Name the files in it with a pattern such as *.csv.", "This is a folder, not a sheet.")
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
		return fault(diag.Read, "Run `git lfs pull`. In CI, turn on LFS in the checkout step.",
			"The file is a git LFS pointer: the sheet itself was not downloaded.")
	case starts("/annex/objects/"):
		return fault(diag.Read, "Run `git annex get`.", "The file is a git-annex pointer: the sheet itself was not downloaded.")
	case IsLockFile(name):
		return refusal("a lock file that a program keeps beside an open document", "Name the document itself.")
	case starts("<?xml") && strings.Contains(head, "opendocument"):
		return refusal("a flat OpenDocument spreadsheet (.fods)", saveAsHint)
	case starts("<?xml"):
		return refusal("an XML document", saveAsHint)
	case starts("<!doctype html", "<html", "<table"):
		return refusal("a web page", "If it was downloaded, sign in and download it again. Otherwise open it in Excel and save it as .xlsx.")
	case starts("%pdf-"):
		return refusal("a PDF document", "Use the spreadsheet that it was made from.")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return refusal("a gzip archive", "Unpack it first.")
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
		return refusal("an Excel 97-2003 workbook (.xls)", saveAsHint)
	}
	return refusal("an old Office document, or a damaged Excel 97-2003 workbook (.xls)", saveAsHint)
}

func encrypted() error {
	return fault(diag.Read, "In Excel, choose File > Info > Protect Workbook > Encrypt with Password, clear the password, and save.",
		"The workbook is encrypted with a password.")
}

func refuseMisnamed(ext string, data []byte) error {
	switch {
	case len(data) == 0:
		return fault(diag.Read, "If it is still being saved or synced, try again. Otherwise restore it from version control.",
			"The file is empty: it has 0 bytes.")
	case findConflict(data) != nil:
		return findConflict(data)
	case bytes.IndexByte(data, 0) < 0 || utf16Order(data) != nil:
		return fault(diag.Read, "If it is CSV, rename it to end in .csv.", "The file is named %s, but holds plain text.", ext)
	}
	return damaged("it is named " + ext + ", but is no workbook of any known kind")
}

// refuseArchive says what a zip archive is that has no workbook in it.
func refuseArchive(a *archive) error {
	switch {
	case a.has("xl/workbook.bin"):
		return refusal("an Excel Binary Workbook (.xlsb)", saveAsHint)
	case a.has("content.xml") || a.has("mimetype"):
		return refusal("an OpenDocument file (.ods)", saveAsHint)
	case a.has("index/document.iwa") || a.has("index.zip") || a.has("index.xml"):
		return refusal("an Apple Numbers document (.numbers)", numbersHint)
	case a.has("word/document.xml") || a.has("ppt/presentation.xml"):
		return refusal("a Word or PowerPoint document", "Copy its table into Excel, and save that as .xlsx.")
	}
	return refusal("a zip archive with no workbook in it", "Unpack it, or save the sheet again from Excel as .xlsx.")
}
