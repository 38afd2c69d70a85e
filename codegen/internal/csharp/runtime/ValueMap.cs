namespace Rulesheet
{
    using System.Collections;
    using System.Collections.Generic;
    using System.Diagnostics.CodeAnalysis;

    /// <summary>A map that cannot be changed, and keeps the order of its cell. The default is empty.</summary>
    public readonly struct ValueMap<TKey, TValue> : IReadOnlyDictionary<TKey, TValue>
        where TKey : notnull
    {
        private const int MostScanned = 8;

        // This is null for a map that is quicker to scan.
        private readonly Dictionary<TKey, int>? positions;

        internal ValueMap(ValueList<TKey> keys, ValueList<TValue> values)
        {
            Keys = keys;
            Values = values;
            positions = keys.Count > MostScanned ? new Dictionary<TKey, int>(keys.Count) : null;
            for (int i = 0; positions != null && i < keys.Count; i++)
            {
                positions.TryAdd(keys[i], i);
            }
        }

        public int Count => Keys.Count;

        public ValueList<TKey> Keys { get; }

        public ValueList<TValue> Values { get; }

        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;

        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;

        public TValue this[TKey key] =>
            TryGetValue(key, out var value) ? value : throw new KeyNotFoundException($"The map has no key {key}.");

        public bool ContainsKey(TKey key) => PositionOf(key) >= 0;

#pragma warning disable CS8767 // .NET Standard's own interface lacks the attribute, which later ones have.
        public bool TryGetValue(TKey key, [MaybeNullWhen(false)] out TValue value)
#pragma warning restore CS8767
        {
            int position = PositionOf(key);
            value = position >= 0 ? Values[position] : default;
            return position >= 0;
        }

        public override string ToString() => "[" + string.Join(", ", this) + "]";

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private int PositionOf(TKey key) =>
            positions == null ? Keys.IndexOf(key) : positions.TryGetValue(key, out int at) ? at : -1;

        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly ValueMap<TKey, TValue> map;
            private int index;

            internal Enumerator(ValueMap<TKey, TValue> map)
            {
                this.map = map;
                index = -1;
            }

            public KeyValuePair<TKey, TValue> Current => new KeyValuePair<TKey, TValue>(map.Keys[index], map.Values[index]);

            object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < map.Count;

            public void Reset() => index = -1;

            public void Dispose()
            {
            }
        }
    }
}
