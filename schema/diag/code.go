package diag

// Code names a kind of problem. A code never changes its meaning.
type Code string

// Problems with the project file, and with reading files.
const (
	Project         Code = "project"
	Read            Code = "read"
	Encoding        Code = "encoding"
	Limit           Code = "limit"
	MissingColumn   Code = "missing-column"
	UnknownColumn   Code = "unknown-column"
	DuplicateColumn Code = "duplicate-column"
)

// Problems that leave a cell without a value.
const (
	Required  Code = "required"
	Type      Code = "type"
	Precision Code = "precision"
	CellError Code = "cell-error"
	Formula   Code = "formula"
)

// Problems with well-typed values.
const (
	Constraint   Code = "constraint"
	Ref          Code = "ref"
	Path         Code = "path"
	DuplicateKey Code = "duplicate-key"
	Unique       Code = "unique"
	Assert       Code = "assert"
	RefCycle     Code = "ref-cycle"
	UnusedRow    Code = "unused-row"
	LookAlike    Code = "look-alike"
)

// Problems with what a table means.
const (
	PoolWeight   Code = "pool-weight"
	PoolZero     Code = "pool-zero"
	PoolCount    Code = "pool-count"
	PoolTotal    Code = "pool-total"
	PoolEmpty    Code = "pool-empty"
	PoolCycle    Code = "pool-cycle"
	PoolWorth    Code = "pool-worth"
	LadderStep   Code = "ladder-step"
	LadderOrder  Code = "ladder-order"
	BandsGap     Code = "bands-gap"
	BandsOverlap Code = "bands-overlap"
	BandsOrder   Code = "bands-order"
	ChainStep    Code = "chain-step"
	ChainStuck   Code = "chain-stuck"
	Pity         Code = "pity"
	Claim        Code = "claim"
	Unobtainable Code = "unobtainable"
)

// Problems with what tables trade.
const (
	ExchangePart  Code = "exchange-part"
	ExchangeLoop  Code = "exchange-loop"
	ExchangeStuck Code = "exchange-stuck"
)

// Problems with translations.
const (
	TextMissing     Code = "text-missing"
	TextPlaceholder Code = "text-placeholder"
	TextUnused      Code = "text-unused"
)

// Lowerable reports whether a severity setting may name the code: it concerns
// well-typed values, and generated code does not rely on it.
func (c Code) Lowerable() bool {
	switch c {
	case Constraint, Path, Unique, Assert, UnusedRow, LookAlike,
		PoolZero, PoolTotal, LadderStep, LadderOrder, BandsGap, Claim, Unobtainable:
		return true
	case RefCycle, ExchangeLoop, ExchangeStuck, TextMissing, TextPlaceholder, TextUnused:
		return true
	default:
		return false
	}
}
