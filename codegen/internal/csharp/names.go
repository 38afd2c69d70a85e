package csharp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/codegen/internal/emit"
	"github.com/rulesheet/rulesheet/internal/base/keyword"
)

// reservedTypes are those that every folder declares, or uses from .NET. Generic ones clash with no name of a user's.
var reservedTypes = strings.Fields(`
	AliasTable BrokenRuleException Chance Featured HotPath IRandomSource PartReader Pcg Pity PoolDraw PoolPlan PoolPrize
	PoolWalk RecentTexts SnapshotChecksum SnapshotDirectory SnapshotException SnapshotLoader SnapshotMatch SnapshotMember
	SnapshotPart SnapshotRule SortedValues Tables Unions Unsigned128 WholeNumbers
	ArgumentException ArgumentNullException ArgumentOutOfRangeException Array BigInteger BinaryPrimitives BitConverter
	Convert DateTimeOffset DecoderFallbackException Encoding Exception FormatException HashCode IEnumerable IEnumerator
	KeyNotFoundException Math MaybeNullWhenAttribute MethodImplAttribute MethodImplOptions NotSupportedException System
	ThreadStaticAttribute TimeSpan UTF8Encoding ValueTuple`)

// inherited are the members of every object.
var inherited = strings.Fields("Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString")

// membersOf starts the scope of a class, none of whose members may have its own name.
func membersOf(class string, reserved ...string) *emit.Scope {
	return emit.NewScope(nil, slices.Concat(inherited, reserved, []string{class})...)
}

// identifier spells out the letters beyond U+FFFF, which C# does not take in a name.
func identifier(name string) string {
	var spelled strings.Builder
	for _, r := range name {
		if r > 0xFFFF {
			fmt.Fprintf(&spelled, "_U%X", r)
		} else {
			spelled.WriteRune(r)
		}
	}
	return spelled.String()
}

// spelled is one of a user's names in C#.
func spelled(name string) string { return identifier(emit.Title(name)) }

// claim gives one of a user's names its form in a scope.
func claim(scope *emit.Scope, name string) string { return scope.Claim(spelled(name)) }

// parameter claims the name of a parameter, given that of a property.
func parameter(scope *emit.Scope, property string) string {
	name := scope.Claim(emit.Camel(property))
	if keyword.InCSharp(name) {
		return "@" + name
	}
	return name
}

// unhidden names a type in an expression, where a member of the same name would hide it.
func (m *model) unhidden(typeName string, members *emit.Scope) string {
	if members.Has(typeName) {
		return "global::" + m.namespace + "." + typeName
	}
	return typeName
}
