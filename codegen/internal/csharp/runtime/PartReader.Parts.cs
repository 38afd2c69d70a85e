namespace Rulesheet
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// Reads the values of one part of a snapshot, in the shape that the program wants. This file reads those that have parts.
    /// </summary>
    internal sealed partial class PartReader
    {
        // How many elements the lists of one column share an array for.
        private const int SharedLength = 1024;

        private readonly SnapshotPart want, have;

        // The reader of each of the program's parts inside this one. A union's case that the snapshot lacks has none.
        private readonly PartReader[] parts;

        // The program's position, or -1, of each of the snapshot's members or cases. It is null if they are the program's own.
        private readonly int[]? positions;

        // The readers of the fields that the snapshot lacks. They start again for each record.
        private readonly PartReader[] blanks;

        // The array that the coming lists of these values share out, and how much of it is used.
        private object? shared;
        private int sharedAt;

        /// <summary>Takes no match where the data already has the shape that is wanted.</summary>
        internal PartReader(SnapshotPart want, SnapshotPart have, SnapshotMatch? match = null)
        {
            this.want = want;
            this.have = have;
            file = have.File;
            at = have.ValuesAt;
            end = textAt = have.TextsAt;
            VerifyTexts();
            recent = have.End - have.TextsAt >= RecentTexts.LeastWorthwhile ? new RecentTexts() : null;
            positions = match?.Positions(want, have);
            parts = new PartReader[want.Parts.Length];
            for (int i = 0; i < parts.Length; i++)
            {
                SnapshotPart inner = want.Parts[i];
                if ((match == null ? have.Parts[i] : match.PartnerOf(inner)) is { } partner)
                {
                    parts[i] = new PartReader(inner, partner, match);
                }
                else if (inner.Blank != null)
                {
                    parts[i] = new PartReader(inner, inner.Blank);
                }
            }
            blanks = Array.FindAll(parts, static part => part != null && part.have == part.want.Blank);
        }

        /// <summary>Starts a row or a struct, and returns the reader of each field.</summary>
        [MethodImpl(HotPath.Optimized)]
        internal PartReader[] Fields()
        {
            Require(Varint() == 0);
            foreach (PartReader blank in blanks)
            {
                blank.Rewind();
            }
            return parts;
        }

        /// <summary>Reads which of a union's cases follows, and gives its reader.</summary>
        internal int Case(out PartReader chosen)
        {
            int position = Position(parts.Length);
            chosen = parts[position];
            return position;
        }

        /// <summary>Reads one of an enum's members, and returns its number.</summary>
        [MethodImpl(HotPath.Optimized)]
        internal long Member() => want.Members![Position(want.Members.Length)].Number;

        /// <summary>Reads a count of things that are in this same part.</summary>
        internal int Count() => Fitting(UInt64());

        internal T[] Repeat<T>(Func<PartReader, T> read)
        {
            var values = new T[Count()];
            for (int i = 0; i < values.Length; i++)
            {
                values[i] = read(this);
            }
            return values;
        }

        internal ValueList<TRow> Rows<TRow>(Func<PartReader, TRow> read) => new ValueList<TRow>(Repeat(read));

        internal ValueList<T> List<T>(Func<PartReader, T> read) => parts[0].Take(UInt64(), read);

        internal ValueMap<TKey, TValue> Map<TKey, TValue>(Func<PartReader, TKey> key, Func<PartReader, TValue> value)
            where TKey : notnull
        {
            ulong count = UInt64();
            return new ValueMap<TKey, TValue>(parts[0].Take(count, key), parts[1].Take(count, value));
        }

        /// <summary>
        /// Reads a set of an enum's members, and puts it in the program's order, which may not be the snapshot's.
        /// </summary>
        internal ValueList<T> Flags<T>(Func<long, T> member)
        {
            PartReader elements = parts[0];
            SnapshotMember[] members = elements.want.Members!;
            int count = elements.Fitting((ulong)Choice(elements.have.Members!.Length + 1));
            Span<int> order = count <= 64 ? stackalloc int[count] : new int[count];
            for (int i = 0; i < count; i++)
            {
                int position = elements.Position(members.Length), place = i;
                for (; place > 0 && order[place - 1] > position; place--)
                {
                    order[place] = order[place - 1];
                }
                order[place] = position;
            }
            T[] room = elements.Room<T>(count, out int start);
            for (int i = 0; i < count; i++)
            {
                room[start + i] = member(members[order[i]].Number);
            }
            return new ValueList<T>(room, start, count);
        }

        /// <summary>Verifies that all of this part, and of those inside it, has been read.</summary>
        internal void Finish()
        {
            if (at < end || textAt < have.End)
            {
                throw Damaged("it holds more than its tables");
            }
            foreach (PartReader? part in parts)
            {
                if (part != null && part.have != part.want.Blank)
                {
                    part.Finish();
                }
            }
        }

        private void Rewind()
        {
            (at, textAt) = (have.ValuesAt, have.TextsAt);
            foreach (PartReader part in parts)
            {
                part.Rewind();
            }
        }

        /// <summary>Reads one of the program's so many members or cases.</summary>
        private int Position(int count)
        {
            if (positions == null)
            {
                return Choice(count);
            }
            int given = Choice(positions.Length);
            return positions[given] >= 0 ? positions[given] : throw Lacking(given);
        }

        private SnapshotException Lacking(int given)
        {
            string name = have.Members?[given].Name ?? have.Parts[given].Name;
            return SnapshotException.Mismatch($"{want.Path}: the snapshot uses {name}, which the program's {want.Kind} lacks");
        }

        /// <summary>
        /// Refuses a count that the part cannot hold, before room is made for it. Each value takes a byte or more.
        /// </summary>
        private int Fitting(ulong count)
        {
            Require(count <= (ulong)(end - at));
            return (int)count;
        }

        [MethodImpl(HotPath.Optimized)]
        private ValueList<T> Take<T>(ulong given, Func<PartReader, T> read)
        {
            int count = Fitting(given);
            T[] room = Room<T>(count, out int start);
            for (int i = start; i < start + count; i++)
            {
                room[i] = read(this);
            }
            return new ValueList<T>(room, start, count);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private T[] Room<T>(int count, out int start)
        {
            if (shared is not T[] room || count > room.Length - sharedAt)
            {
                shared = room = new T[Math.Max(count, Math.Min(end - at, SharedLength))];
                sharedAt = 0;
            }
            start = sharedAt;
            sharedAt += count;
            return room;
        }
    }
}
