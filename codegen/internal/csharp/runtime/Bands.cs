namespace Rulesheet
{
    using System;
    using System.Collections.Generic;

    /// <summary>One group's ranges of values. A null end is open.</summary>
    internal sealed class Bands<TValue, TRow>
        where TValue : struct, IComparable<TValue>
        where TRow : class
    {
        private readonly List<Band> bands = new List<Band>();
        private readonly bool exclusive;

        // Where bands may not overlap they are sorted, and this has the starts of all but the first.
        private readonly TValue[] starts = Array.Empty<TValue>();

        internal Bands(ValueList<TRow> rows, Func<TRow, TValue?> from, Func<TRow, TValue?> to, bool exclusive, bool overlaps)
        {
            this.exclusive = exclusive;
            foreach (TRow row in rows)
            {
                var band = new Band(row, from(row), to(row));
                BrokenRuleException.Unless(band.From is not { } start || Reaches(band, start), "a band holds nothing");
                bands.Add(band);
            }
            if (overlaps)
            {
                return;
            }
            bands.Sort(static (a, b) =>
                a.From is { } x && b.From is { } y ? x.CompareTo(y) : a.From.HasValue.CompareTo(b.From.HasValue));
            starts = new TValue[bands.Count - 1];
            for (int i = 0; i < starts.Length; i++)
            {
                TValue? start = bands[i + 1].From;
                starts[i] = start.GetValueOrDefault();
                BrokenRuleException.Unless(start.HasValue && !Reaches(bands[i], starts[i]), "two bands overlap");
            }
        }

        internal TRow? At(TValue value)
        {
            Band band = bands[SortedValues.CountUpTo(starts, value)];
            return Holds(band, value) ? band.Row : null;
        }

        internal IEnumerable<TRow> AllAt(TValue value)
        {
            foreach (Band band in bands)
            {
                if (Holds(band, value))
                {
                    yield return band.Row;
                }
            }
        }

        private bool Holds(Band band, TValue value) =>
            (band.From is not { } start || start.CompareTo(value) <= 0) && Reaches(band, value);

        private bool Reaches(Band band, TValue value) => band.To is not { } end || value.CompareTo(end) < (exclusive ? 0 : 1);

        private readonly struct Band
        {
            internal readonly TRow Row;
            internal readonly TValue? From, To;

            internal Band(TRow row, TValue? from, TValue? to)
            {
                Row = row;
                From = from;
                To = to;
            }
        }
    }
}
