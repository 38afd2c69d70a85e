namespace Rulesheet
{
    using System;
    using System.Collections.Generic;

    /// <summary>Finds what belongs to a key or a group: a row, a pool, a ladder and so on.</summary>
    internal sealed class Finder<TKey, TFound>
        where TKey : notnull
        where TFound : class
    {
        private readonly Dictionary<TKey, TFound> found;

        private Finder(int count) => found = new Dictionary<TKey, TFound>(count);

        internal int Count => found.Count;

        /// <summary>Makes one thing of each row.</summary>
        internal static Finder<TKey, TFound> OfRows<TRow>(ValueList<TRow> rows, Func<TRow, TKey> key, Func<TRow, TFound> make)
        {
            var finder = new Finder<TKey, TFound>(rows.Count);
            foreach (TRow row in rows)
            {
                if (!finder.found.TryAdd(key(row), make(row)))
                {
                    throw new BrokenRuleException($"two rows have the key {key(row)}");
                }
            }
            return finder;
        }

        /// <summary>Makes one thing of each group's rows, in the order in which the groups first appear.</summary>
        internal static Finder<TKey, TFound> OfGroups<TRow>(
            ValueList<TRow> rows, Func<TRow, TKey> key, Func<ValueList<TRow>, TFound> make)
        {
            var groups = new RowGroups<TKey, TRow>(rows, key);
            var finder = new Finder<TKey, TFound>(groups.InOrder.Length);
            foreach (ValueList<TRow> group in groups.InOrder)
            {
                finder.found.Add(key(group[0]), make(group));
            }
            return finder;
        }

        internal TFound? Get(TKey key) => found.TryGetValue(key, out TFound? value) ? value : null;
    }

    /// <summary>Finds rows by a whole number: in an array where the numbers lie close together, and else by hash.</summary>
    internal sealed class NumberFinder<TRow>
        where TRow : class
    {
        private readonly TRow?[] dense = Array.Empty<TRow?>();
        private readonly long lowest = long.MaxValue;
        private readonly Finder<long, TRow>? sparse;

        internal NumberFinder(ValueList<TRow> rows, Func<TRow, long> key)
        {
            var keys = new long[rows.Count];
            long highest = long.MinValue;
            for (int i = 0; i < keys.Length; i++)
            {
                keys[i] = key(rows[i]);
                lowest = Math.Min(lowest, keys[i]);
                highest = Math.Max(highest, keys[i]);
            }
            if (Offset(highest) >= 4 * (ulong)keys.Length + 64)
            {
                sparse = Finder<long, TRow>.OfRows(rows, key, static row => row);
                return;
            }
            dense = new TRow?[Offset(highest) + 1];
            for (int i = 0; i < keys.Length; i++)
            {
                ulong at = Offset(keys[i]);
                dense[at] = dense[at] is null ? rows[i] : throw new BrokenRuleException($"two rows have the key {keys[i]}");
            }
        }

        internal TRow? Get(long key) => Offset(key) < (ulong)dense.Length ? dense[Offset(key)] : sparse?.Get(key);

        private ulong Offset(long key) => unchecked((ulong)(key - lowest));
    }

    /// <summary>Rows parted by a key. Each group is in sheet order.</summary>
    internal sealed class RowGroups<TKey, TRow>
        where TKey : notnull
    {
        private readonly Dictionary<TKey, int> numbers = new Dictionary<TKey, int>();

        internal RowGroups(ValueList<TRow> rows, Func<TRow, TKey> key)
        {
            var groupOf = new int[rows.Count];
            var sizes = new List<int>();
            for (int i = 0; i < rows.Count; i++)
            {
                TKey value = key(rows[i]);
                if (!numbers.TryGetValue(value, out groupOf[i]))
                {
                    numbers.Add(value, groupOf[i] = sizes.Count);
                    sizes.Add(0);
                }
                sizes[groupOf[i]]++;
            }
            // The groups lie end to end in one array.
            var sorted = new TRow[rows.Count];
            var next = new int[sizes.Count];
            InOrder = new ValueList<TRow>[sizes.Count];
            for (int group = 0, start = 0; group < sizes.Count; start += sizes[group++])
            {
                InOrder[group] = new ValueList<TRow>(sorted, start, sizes[group]);
                next[group] = start;
            }
            for (int i = 0; i < rows.Count; i++)
            {
                sorted[next[groupOf[i]]++] = rows[i];
            }
        }

        /// <summary>The groups, in the order in which they first appear.</summary>
        internal ValueList<TRow>[] InOrder { get; }

        internal ValueList<TRow> Get(TKey key) => numbers.TryGetValue(key, out int group) ? InOrder[group] : default;
    }

    /// <summary>Finds the rows that have a value. It is built when it is first used.</summary>
    internal sealed class RowIndex<TKey, TRow>
        where TKey : notnull
        where TRow : class
    {
        private readonly Lazy<RowGroups<TKey, TRow>> groups;

        internal RowIndex(ValueList<TRow> rows, Func<TRow, TKey> key, Predicate<TRow>? hasKey = null)
        {
            groups = new Lazy<RowGroups<TKey, TRow>>(
                () => new RowGroups<TKey, TRow>(hasKey == null ? rows : Those(rows, hasKey), key));
        }

        internal ValueList<TRow> All(TKey key) => groups.Value.Get(key);

        internal TRow? Get(TKey key) => All(key) is { Count: > 0 } rows ? rows[0] : null;

        private static ValueList<TRow> Those(ValueList<TRow> rows, Predicate<TRow> keep) =>
            new ValueList<TRow>(new List<TRow>(rows).FindAll(keep).ToArray());
    }
}
