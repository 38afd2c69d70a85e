namespace Rulesheet
{
    using System;
    using System.Buffers.Binary;
    using System.Runtime.CompilerServices;
    using System.Text;

    /// <summary>Gives a column's equal texts one string. Icons, sounds and descriptions often repeat from row to row.</summary>
    internal sealed class RecentTexts
    {
        /// <summary>A column with fewer bytes of text than this gains too little.</summary>
        internal const int LeastWorthwhile = 1 << 15;

        private const int SlotBits = 12;

        // Each slot has the last text with its hash, and where in the file that is.
        private readonly Slot[] slots = new Slot[1 << SlotBits];

        // This falls with each new text and rises with each repeated one. At 0 the column is taken to have no repeats.
        private int patience = 1 << SlotBits;

        [MethodImpl(HotPath.Optimized)]
        internal string Decode(byte[] file, int start, int length)
        {
            if (patience == 0)
            {
                return Encoding.UTF8.GetString(file, start, length);
            }
            var bytes = new Span<byte>(file, start, length);
            ref Slot slot = ref slots[Hash(bytes) >> 64 - SlotBits];
            if (slot.Text != null && bytes.SequenceEqual(new ReadOnlySpan<byte>(file, slot.Start, slot.Length)))
            {
                patience++;
                return slot.Text;
            }
            patience--;
            slot.Start = start;
            slot.Length = length;
            return slot.Text = Encoding.UTF8.GetString(file, start, length);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong Hash(Span<byte> bytes)
        {
            const ulong odd = 0x9E3779B97F4A7C15;
            ulong hash = 0;
            for (; bytes.Length >= 8; bytes = bytes.Slice(8))
            {
                hash = unchecked((hash ^ hash >> 32 ^ BinaryPrimitives.ReadUInt64LittleEndian(bytes)) * odd);
            }
            foreach (byte next in bytes)
            {
                hash = unchecked((hash ^ next) * odd);
            }
            return hash;
        }

        private struct Slot
        {
            internal string? Text;
            internal int Start, Length;
        }
    }
}
