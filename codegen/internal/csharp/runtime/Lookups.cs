namespace Rulesheet
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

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
        private readonly ValueList<TRow> rows;

        // For each number from the lowest up, the position of its row from 1, or 0.
        private readonly int[] dense = Array.Empty<int>();
        private readonly long lowest = long.MaxValue;
        private readonly Finder<long, TRow>? sparse;

        [MethodImpl(HotPath.Optimized)]
        internal NumberFinder(ValueList<TRow> rows, Func<TRow, long> key)
        {
            this.rows = rows;
            long highest = long.MinValue;
            for (int i = 0; i < rows.Count; i++)
            {
                long number = key(rows[i]);
                lowest = Math.Min(lowest, number);
                highest = Math.Max(highest, number);
            }
            if (Offset(highest) >= 8 * (ulong)rows.Count + 64)
            {
                sparse = Finder<long, TRow>.OfRows(rows, key, static row => row);
                return;
            }
            dense = new int[Offset(highest) + 1];
            for (int i = 0; i < rows.Count; i++)
            {
                ref int place = ref dense[Offset(key(rows[i]))];
                place = place == 0 ? i + 1 : throw new BrokenRuleException($"two rows have the key {key(rows[i])}");
            }
        }

        [MethodImpl(HotPath.Optimized)]
        internal TRow? Get(long key)
        {
            if (Offset(key) >= (ulong)dense.Length)
            {
                return sparse?.Get(key);
            }
            int from1 = dense[Offset(key)];
            return from1 > 0 ? rows[from1 - 1] : null;
        }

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
