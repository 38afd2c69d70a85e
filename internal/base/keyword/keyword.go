// Package keyword has the reserved words that both the project file and the generator must know.
package keyword

import (
	"slices"
	"strings"
)

// csharp also has nameof, which stops being an operator wherever it names something.
var csharp = strings.Fields(`abstract as base bool break byte case catch char checked class const continue decimal default
	delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface
	internal is lock long nameof namespace new null object operator out override params private protected public readonly ref return
	sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe
	ushort using virtual void volatile while`)

// InCSharp reports whether a word is reserved there.
func InCSharp(word string) bool { return slices.Contains(csharp, word) }
