namespace Rulesheet
{
    using System;
    using System.Collections;
    using System.Collections.Generic;

    /// <summary>A win from a pool.</summary>
    public readonly struct Drop<TRow>
    {
        internal Drop(TRow row, long count)
        {
            Row = row;
            Count = count;
        }

        /// <summary>The row that was drawn. After nesting, it is a row of the inner pool.</summary>
        public TRow Row { get; }

        /// <summary>How many were won: at least 1.</summary>
        public long Count { get; }
    }

    /// <summary>A win from a pool that is one row, with a list of entries.</summary>
    public readonly struct Drop<TRow, TEntry>
    {
        internal Drop(TRow row, TEntry entry, long count)
        {
            Row = row;
            Entry = entry;
            Count = count;
        }

        /// <summary>The row that holds the entry. After nesting, it is the inner pool's.</summary>
        public TRow Row { get; }

        public TEntry Entry { get; }

        /// <summary>How many were won: at least 1.</summary>
        public long Count { get; }
    }

    /// <summary>One group of a table of weighted rows. Each pick gives a row exactly its weight.</summary>
    public sealed class Pool<TRow>
    {
        private readonly PoolPlan plan;
        private readonly Func<int, int, long, Drop<TRow>> win;

        private Pool(PoolPlan plan, Func<int, int, long, Drop<TRow>> win)
        {
            this.plan = plan;
            this.win = win;
        }

        /// <summary>
        /// Gives the wins of one opening, with nested pools opened in their place. Each foreach is a new opening.
        /// </summary>
        public Opening<Drop<TRow>> Open(IRandomSource source) => new Opening<Drop<TRow>>(plan, source, win);

        /// <summary>Returns the first win of an opening and draws no further, or returns null if nothing is won.</summary>
        public Drop<TRow>? Pick(IRandomSource source) => Open(source).First();

        internal static Finder<TKey, Pool<TRow>> ReadAll<TKey>(PartReader reader, ValueList<TRow> rows, Func<TRow, TKey> group)
            where TKey : notnull
        {
            PoolPlan[] plans = PoolPlan.ReadAll(reader, (row, _) => row >= 0 && row < rows.Count);
            Func<int, int, long, Drop<TRow>> win = (row, _, count) => new Drop<TRow>(rows[row], count);
            return PoolPlan.Name(plans, rows, group, plan => new Pool<TRow>(plan, win));
        }
    }

    /// <summary>A pool that is one row, with a list of weighted entries.</summary>
    public sealed class Pool<TRow, TEntry>
    {
        private readonly PoolPlan plan;
        private readonly Func<int, int, long, Drop<TRow, TEntry>> win;

        private Pool(PoolPlan plan, Func<int, int, long, Drop<TRow, TEntry>> win)
        {
            this.plan = plan;
            this.win = win;
        }

        /// <summary>
        /// Gives the wins of one opening, with nested pools opened in their place. Each foreach is a new opening.
        /// </summary>
        public Opening<Drop<TRow, TEntry>> Open(IRandomSource source) => new Opening<Drop<TRow, TEntry>>(plan, source, win);

        /// <summary>Returns the first win of an opening and draws no further, or returns null if nothing is won.</summary>
        public Drop<TRow, TEntry>? Pick(IRandomSource source) => Open(source).First();

        internal static Finder<TKey, Pool<TRow, TEntry>> ReadAll<TKey>(
            PartReader reader, ValueList<TRow> rows, Func<TRow, TKey> group, Func<TRow, ValueList<TEntry>> entries)
            where TKey : notnull
        {
            PoolPlan[] plans = PoolPlan.ReadAll(
                reader, (row, entry) => row >= 0 && row < rows.Count && entry >= 0 && entry < entries(rows[row]).Count);
            Func<int, int, long, Drop<TRow, TEntry>> win =
                (row, entry, count) => new Drop<TRow, TEntry>(rows[row], entries(rows[row])[entry], count);
            return PoolPlan.Name(plans, rows, group, plan => new Pool<TRow, TEntry>(plan, win));
        }
    }

    /// <summary>The wins of a pool, each drawn when it is asked for. A foreach over it allocates nothing.</summary>
    public readonly struct Opening<TDrop> : IEnumerable<TDrop>
        where TDrop : struct
    {
        // This is null in the default, which gives nothing.
        private readonly PoolPlan? plan;
        private readonly IRandomSource source;

        // This makes a win of a row's position, an entry's, and a count.
        private readonly Func<int, int, long, TDrop> win;

        internal Opening(PoolPlan plan, IRandomSource source, Func<int, int, long, TDrop> win)
        {
            this.plan = plan;
            this.source = source;
            this.win = win;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<TDrop> IEnumerable<TDrop>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal TDrop? First()
        {
            if (plan == null)
            {
                return null;
            }
            if (plan.Single is { Alias: { } alias } draw)
            {
                ref readonly PoolPrize prize = ref draw.Prizes[alias.Pick(source)];
                long count = prize.DrawCount(source);
                return count > 0 ? win(prize.Row, prize.Entry, count) : null;
            }
            using Enumerator wins = GetEnumerator();
            return wins.MoveNext() ? wins.Current : null;
        }

        public struct Enumerator : IEnumerator<TDrop>
        {
            private readonly Opening<TDrop> opening;
            private readonly PoolWalk? walk;
            private readonly long lease;
            private bool started;

            internal Enumerator(Opening<TDrop> opening)
            {
                this = default;
                this.opening = opening;
                walk = opening.plan is { Single: null } plan ? PoolWalk.Start(plan) : null;
                lease = walk?.Lease ?? 0;
            }

            public TDrop Current { get; private set; }

            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                TDrop? won = walk != null ? Walk(walk) : started ? null : opening.First();
                started = true;
                Current = won.GetValueOrDefault();
                return won.HasValue;
            }

            void IEnumerator.Reset() => throw new NotSupportedException("Draws cannot be taken back.");

            public void Dispose()
            {
                if (walk?.Lease == lease)
                {
                    walk.GiveBack();
                }
            }

            private TDrop? Walk(PoolWalk walk)
            {
                if (walk.Lease != lease)
                {
                    return null;
                }
                long count = walk.Next(opening.source, out int row, out int entry);
                return count > 0 ? opening.win(row, entry, count) : null;
            }
        }
    }
}
