namespace Rulesheet
{
    using System;
    using System.Buffers.Binary;
    using System.Runtime.CompilerServices;

    /// <summary>The CRC-32 of zip and PNG, eight bytes at a time.</summary>
    internal static class SnapshotChecksum
    {
        // Each run of 256 has the remainders of a byte that is followed by one more zero byte than in the run before.
        private static readonly uint[] Remainders = MakeRemainders();

        // It takes a Span, since Debian's Mono cannot index a ReadOnlySpan in code that was compiled for .NET Standard.
        [MethodImpl(HotPath.Optimized)]
        internal static uint Of(Span<byte> data)
        {
            uint[] table = Remainders;
            uint sum = uint.MaxValue;
            for (; data.Length >= 8; data = data.Slice(8))
            {
                ulong word = BinaryPrimitives.ReadUInt64LittleEndian(data) ^ sum;
                sum = table[0x700 + (word & 0xFF)] ^ table[0x600 + (word >> 8 & 0xFF)]
                    ^ table[0x500 + (word >> 16 & 0xFF)] ^ table[0x400 + (word >> 24 & 0xFF)]
                    ^ (table[0x300 + (word >> 32 & 0xFF)] ^ table[0x200 + (word >> 40 & 0xFF)]
                    ^ table[0x100 + (word >> 48 & 0xFF)] ^ table[word >> 56]);
            }
            foreach (byte next in data)
            {
                sum = table[(sum ^ next) & 0xFF] ^ sum >> 8;
            }
            return ~sum;
        }

        private static uint[] MakeRemainders()
        {
            var table = new uint[8 * 256];
            for (uint i = 0; i < table.Length; i++)
            {
                uint remainder = i < 256 ? i : table[i - 256];
                for (int bit = 0; bit < 8; bit++)
                {
                    remainder = remainder >> 1 ^ (remainder & 1) * 0xEDB88320;
                }
                table[i] = remainder;
            }
            return table;
        }
    }
}
