namespace Rulesheet
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

    /// <summary>A list that cannot be changed. A foreach over it allocates nothing. The default is empty.</summary>
    public readonly struct ValueList<T> : IReadOnlyList<T>
    {
        // The lists of one column share their arrays.
        private readonly T[] items;
        private readonly int start;

        internal ValueList(T[] items)
            : this(items, 0, items.Length)
        {
        }

        internal ValueList(T[] items, int start, int count)
        {
            this.items = items;
            this.start = start;
            Count = count;
        }

        public int Count { get; }

        public T this[int index]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => index >= 0 && index < Count ? items[start + index] : throw new ArgumentOutOfRangeException(nameof(index));
        }

        /// <summary>Returns the position of the first such value, or -1.</summary>
        public int IndexOf(T value)
        {
            for (int i = 0; i < Count; i++)
            {
                if (EqualityComparer<T>.Default.Equals(items[start + i], value))
                {
                    return i;
                }
            }
            return -1;
        }

        public bool Contains(T value) => IndexOf(value) >= 0;

        public override string ToString() => "[" + string.Join(", ", this) + "]";

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Gives what each value leads to, where it leads to something.</summary>
        internal IEnumerable<TFound> Follow<TFound>(Func<T, TFound?> find)
            where TFound : class
        {
            foreach (T value in this)
            {
                if (find(value) is { } found)
                {
                    yield return found;
                }
            }
        }

        public struct Enumerator : IEnumerator<T>
        {
            private readonly ValueList<T> list;
            private int index;

            internal Enumerator(ValueList<T> list)
            {
                this.list = list;
                index = -1;
            }

            public T Current => list[index];

            object? IEnumerator.Current => Current;

            public bool MoveNext() => ++index < list.Count;

            public void Reset() => index = -1;

            public void Dispose()
            {
            }
        }
    }

    /// <summary>A table's rows, in sheet order.</summary>
    public abstract class Table<TRow> : IReadOnlyList<TRow>
    {
        private protected readonly ValueList<TRow> rows;

        private protected Table(ValueList<TRow> rows) => this.rows = rows;

        public int Count => rows.Count;

        /// <summary>The row at a position, from 0.</summary>
        public TRow this[int position] => rows[position];

        public ValueList<TRow>.Enumerator GetEnumerator() => rows.GetEnumerator();

        IEnumerator<TRow> IEnumerable<TRow>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private protected static KeyNotFoundException Missing(string table, object? key) =>
            new KeyNotFoundException($"The table {table} has no row with the key {key}.");
    }
}
