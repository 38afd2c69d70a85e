namespace Rulesheet
{
    using System;

    /// <summary>An exact probability, from 0 to 1. The default is 0.</summary>
    public readonly struct Chance : IEquatable<Chance>, IComparable<Chance>
    {
        private readonly long denominatorLess1;

        public Chance(long numerator, long denominator)
        {
            if (denominator <= 0 || numerator < 0 || numerator > denominator)
            {
                throw new ArgumentOutOfRangeException(nameof(numerator), "A chance lies between 0 and 1.");
            }
            long divisor = (long)WholeNumbers.Gcd((ulong)numerator, (ulong)denominator);
            Numerator = numerator / divisor;
            denominatorLess1 = denominator / divisor - 1;
        }

        /// <summary>The numerator, in lowest terms.</summary>
        public long Numerator { get; }

        public long Denominator => denominatorLess1 + 1;

        /// <summary>Returns true with exactly this chance. A chance of 0 or 1 takes no number from the source.</summary>
        public bool Roll(IRandomSource source) => WholeNumbers.Below(source, (ulong)Denominator) < (ulong)Numerator;

        /// <summary>Returns the chance as a number to show.</summary>
        public double ToDouble() => (double)Numerator / Denominator;

        public int CompareTo(Chance other)
        {
            Unsigned128 left = Unsigned128.Product((ulong)Numerator, (ulong)other.Denominator);
            Unsigned128 right = Unsigned128.Product((ulong)other.Numerator, (ulong)Denominator);
            return left < right ? -1 : left > right ? 1 : 0;
        }

        public bool Equals(Chance other) => Numerator == other.Numerator && Denominator == other.Denominator;

        public override bool Equals(object? obj) => obj is Chance other && Equals(other);

        public override int GetHashCode() => HashCode.Combine(Numerator, Denominator);

        /// <summary>Returns the fraction: "1/8", "0" or "1".</summary>
        public override string ToString() => Denominator == 1 ? $"{Numerator}" : $"{Numerator}/{Denominator}";

        public static bool operator ==(Chance a, Chance b) => a.Equals(b);

        public static bool operator !=(Chance a, Chance b) => !a.Equals(b);

        public static bool operator <(Chance a, Chance b) => a.CompareTo(b) < 0;

        public static bool operator >(Chance a, Chance b) => a.CompareTo(b) > 0;

        public static bool operator <=(Chance a, Chance b) => a.CompareTo(b) <= 0;

        public static bool operator >=(Chance a, Chance b) => a.CompareTo(b) >= 0;
    }
}
