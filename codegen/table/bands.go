package table

import (
	"errors"
	"iter"
	"slices"
	"sort"
	"time"
)

// Bands is one group's ranges of values of type V. The zero Bands has none.
type Bands[V, R any] struct {
	bands   []band[V, R]
	compare func(a, b V) int
}

type band[V, R any] struct {
	Range[V]
	row *R
}

// Range is the values from From to To. A missing end is open.
type Range[V any] struct {
	From, To Optional[V]
	// Exclusive leaves To itself out.
	Exclusive bool
}

// NewBands returns each group's bands, or an error if one is empty or two overlap.
func NewBands[K comparable, V, R any](
	rows []R, group func(*R) K, span func(*R) Range[V], compare func(a, b V) int,
) (map[K]Bands[V, R], error) {
	return buildGroups(rows, group, func(members []*R) (Bands[V, R], error) {
		b, err := gatherBands(members, span, compare)
		if err != nil {
			return b, err
		}
		slices.SortFunc(b.bands, b.byStart)
		for i := 1; i < len(b.bands); i++ {
			if from := b.bands[i].From; !from.set || b.reaches(b.bands[i-1].Range, from.value) {
				return b, errors.New("two bands overlap")
			}
		}
		return b, nil
	})
}

func gatherBands[V, R any](rows []*R, span func(*R) Range[V], compare func(a, b V) int) (Bands[V, R], error) {
	b := Bands[V, R]{compare: compare}
	for _, row := range rows {
		r := span(row)
		if r.From.set && !b.reaches(r, r.From.value) {
			return b, errors.New("a band holds nothing")
		}
		b.bands = append(b.bands, band[V, R]{r, row})
	}
	return b, nil
}

// DayAfter returns the midnight that ends a date. A band that includes its last day stops just before it.
func DayAfter(date time.Time) time.Time { return date.Add(24 * time.Hour) }

// At returns the band that holds the value.
func (b Bands[V, R]) At(value V) (*R, bool) {
	started := sort.Search(len(b.bands), func(i int) bool {
		from := b.bands[i].From
		return from.set && b.compare(from.value, value) > 0
	})
	if started == 0 || !b.reaches(b.bands[started-1].Range, value) {
		return nil, false
	}
	return b.bands[started-1].row, true
}

// reaches reports whether the value is not past the range's end.
func (b Bands[V, R]) reaches(r Range[V], value V) bool {
	if !r.To.set {
		return true
	}
	order := b.compare(value, r.To.value)
	return order < 0 || order == 0 && !r.Exclusive
}

func (b Bands[V, R]) byStart(x, y band[V, R]) int {
	switch {
	case x.From.set && y.From.set:
		return b.compare(x.From.value, y.From.value)
	case x.From.set:
		return 1
	case y.From.set:
		return -1
	}
	return 0
}

// OverlappingBands is one group's ranges, of which several may hold a value. The zero value has none.
type OverlappingBands[V, R any] struct{ unsorted Bands[V, R] }

// NewOverlappingBands returns each group's bands, or an error if one is empty.
func NewOverlappingBands[K comparable, V, R any](
	rows []R, group func(*R) K, span func(*R) Range[V], compare func(a, b V) int,
) (map[K]OverlappingBands[V, R], error) {
	return buildGroups(rows, group, func(members []*R) (OverlappingBands[V, R], error) {
		b, err := gatherBands(members, span, compare)
		return OverlappingBands[V, R]{b}, err
	})
}

// AllAt yields the bands that hold the value, in sheet order. It looks at each band of the group.
func (o OverlappingBands[V, R]) AllAt(value V) iter.Seq[*R] {
	return func(yield func(*R) bool) {
		for _, b := range o.unsorted.bands {
			started := !b.From.set || o.unsorted.compare(b.From.value, value) <= 0
			if started && o.unsorted.reaches(b.Range, value) && !yield(b.row) {
				return
			}
		}
	}
}
