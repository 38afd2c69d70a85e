namespace Rulesheet
{
    using System;
    using System.Buffers.Binary;
    using System.Runtime.CompilerServices;
    using System.Text;

    // This file reads single values.
    internal sealed partial class PartReader
    {
        private const long NanosecondsPerTick = 100;

        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, true);

        private readonly byte[] file;
        private readonly RecentTexts? recent;

        // Where the next value is and where the values end; and where the next text is.
        private readonly int end;
        private int at, textAt;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Require(bool inRange)
        {
            if (!inRange)
            {
                ThrowOutOfRange();
            }
        }

        [MethodImpl(HotPath.Optimized)]
        internal ulong UInt64() => Varint();

        [MethodImpl(HotPath.Optimized)]
        internal long Int64()
        {
            ulong folded = Varint();
            return (long)(folded >> 1) ^ -(long)(folded & 1);
        }

        internal int Int32()
        {
            long number = Int64();
            Require(number >= int.MinValue && number <= int.MaxValue);
            return (int)number;
        }

        internal uint UInt32()
        {
            ulong number = UInt64();
            Require(number <= uint.MaxValue);
            return (uint)number;
        }

        /// <summary>Reads a number below the count.</summary>
        [MethodImpl(HotPath.Optimized)]
        internal int Choice(int count)
        {
            ulong number = Varint();
            Require(number < (ulong)count);
            return (int)number;
        }

        /// <summary>Reads a bool, or whether a value that may be null follows.</summary>
        internal bool Bool() => Choice(2) == 1;

        [MethodImpl(HotPath.Optimized)]
        internal double Double()
        {
            Require(end - at >= 8);
            double number = BitConverter.Int64BitsToDouble(BinaryPrimitives.ReadInt64LittleEndian(file.AsSpan(at, 8)));
            at += 8;
            Require(double.IsFinite(number));
            return number;
        }

        [MethodImpl(HotPath.Optimized)]
        internal string Text()
        {
            ulong length = Varint();
            Require(length <= (ulong)(have.End - textAt));
            int start = textAt;
            textAt += (int)length;
            // The texts are UTF-8 as a whole, so each is if it ends between two characters.
            Require(textAt == have.End || (file[textAt] & 0xC0) != 0x80);
            return recent?.Decode(file, start, (int)length) ?? Encoding.UTF8.GetString(file, start, (int)length);
        }

        internal Chance Chance()
        {
            long numerator = Int64(), denominator = Int64();
            Require(denominator > 0 && numerator >= 0 && numerator <= denominator);
            return new Chance(numerator, denominator);
        }

        internal decimal Decimal()
        {
            long numerator = Int64(), denominator = Int64();
            Require(denominator > 0);
            // The digits are the numerator times whatever makes the denominator a power of ten.
            ulong factor = 1, rest = (ulong)denominator;
            byte places = 0;
            for (; rest > 1 && places < 27; places++)
            {
                ulong divisor = rest % 10 == 0 ? 10UL : rest % 5 == 0 ? 5UL : 2UL;
                Require(rest % divisor == 0);
                rest /= divisor;
                factor *= 10 / divisor;
            }
            unchecked
            {
                Unsigned128 digits = Unsigned128.Product((ulong)(numerator < 0 ? -numerator : numerator), factor);
                RequireExact(rest == 1 && digits.High <= uint.MaxValue, "decimal");
                return new decimal((int)digits.Low, (int)(digits.Low >> 32), (int)digits.High, numerator < 0, places);
            }
        }

        internal TimeSpan Duration()
        {
            long nanoseconds = Int64();
            RequireExact(nanoseconds % NanosecondsPerTick == 0, "TimeSpan");
            return new TimeSpan(nanoseconds / NanosecondsPerTick);
        }

        internal DateTimeOffset Time()
        {
            const long startOfYear1 = -62_135_596_800, startOfYear10000 = 253_402_300_800;
            long seconds = Int64(), nanoseconds = Choice(1_000_000_000);
            Require(seconds >= startOfYear1 && seconds < startOfYear10000);
            RequireExact(nanoseconds % NanosecondsPerTick == 0, "DateTimeOffset");
            return DateTimeOffset.FromUnixTimeSeconds(seconds).AddTicks(nanoseconds / NanosecondsPerTick);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private ulong Varint()
        {
            byte[] bytes = file;
            ulong number = 0;
            for (int next = at, shift = 0; next < end; shift += 7)
            {
                ulong part = bytes[next++];
                number |= (part & 0x7F) << shift;
                Require(shift < 63 || part < 2);
                if (part < 0x80)
                {
                    at = next;
                    return number;
                }
            }
            throw Damaged("a number has no end");
        }

        private void VerifyTexts()
        {
            try
            {
                StrictUtf8.GetCharCount(file, have.TextsAt, have.End - have.TextsAt);
            }
            catch (DecoderFallbackException)
            {
                throw Damaged("a text is not UTF-8");
            }
        }

        private void RequireExact(bool exact, string type)
        {
            if (!exact)
            {
                throw SnapshotException.Mismatch($"{want.Path}: a value has more digits than a {type} holds");
            }
        }

        private void ThrowOutOfRange() => throw Damaged("a value is out of its type's range");

        private SnapshotException Damaged(string cause) => SnapshotException.Damaged($"in {want.Path}, {cause}");
    }
}
