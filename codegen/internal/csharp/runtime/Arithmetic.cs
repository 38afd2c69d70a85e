namespace Rulesheet
{
    using System.Runtime.CompilerServices;

    /// <summary>An unsigned number of 128 bits, which .NET Standard lacks.</summary>
    internal readonly struct Unsigned128
    {
        internal readonly ulong High, Low;

        internal Unsigned128(ulong high, ulong low)
        {
            High = high;
            Low = low;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static Unsigned128 Product(ulong a, ulong b)
        {
            unchecked
            {
                ulong aLow = (uint)a, aHigh = a >> 32, bLow = (uint)b, bHigh = b >> 32;
                ulong middle = aHigh * bLow + (aLow * bLow >> 32);
                ulong other = aLow * bHigh + (uint)middle;
                return new Unsigned128(aHigh * bHigh + (middle >> 32) + (other >> 32), a * b);
            }
        }

        public static implicit operator Unsigned128(ulong n) => new Unsigned128(0, n);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Unsigned128 operator +(Unsigned128 a, Unsigned128 b)
        {
            ulong low = unchecked(a.Low + b.Low);
            return new Unsigned128(unchecked(a.High + b.High + (low < a.Low ? 1UL : 0UL)), low);
        }

        public static Unsigned128 operator -(Unsigned128 a, ulong b) =>
            new Unsigned128(a.High - (a.Low < b ? 1UL : 0UL), unchecked(a.Low - b));

        public static bool operator <(Unsigned128 a, Unsigned128 b) => a.High < b.High || a.High == b.High && a.Low < b.Low;

        public static bool operator >(Unsigned128 a, Unsigned128 b) => b < a;
    }

    internal static class WholeNumbers
    {
        internal static ulong Gcd(ulong a, ulong b)
        {
            while (b != 0)
            {
                (a, b) = (b, a % b);
            }
            return a;
        }

        /// <summary>
        /// Returns 2^64 mod n: how many of a source's numbers must be drawn again for the rest to divide evenly.
        /// </summary>
        internal static ulong Surplus(ulong n) => unchecked(0 - n) % n;

        /// <summary>
        /// Returns one of 0 to n - 1, each exactly as likely. With one choice it takes nothing from the source.
        /// </summary>
        internal static ulong Below(IRandomSource source, ulong n)
        {
            while (n > 1)
            {
                Unsigned128 product = Unsigned128.Product(source.Next(), n);
                if (product.Low >= n || product.Low >= Surplus(n))
                {
                    return product.High;
                }
            }
            return 0;
        }
    }
}
