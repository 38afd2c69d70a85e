namespace Rulesheet
{
    using System;
    using System.Numerics;

    /// <summary>
    /// A banner whose chance of a hit rises with each miss. Pulls count from 1, since the last hit.
    /// The game keeps each player's number of misses.
    /// </summary>
    public sealed class Pity
    {
        public Pity(Chance baseChance, long softFrom, Chance softStep, long hard)
        {
            Base = baseChance;
            SoftFrom = softFrom;
            SoftStep = softStep;
            Hard = hard;
        }

        /// <summary>The chance of a pull before SoftFrom.</summary>
        public Chance Base { get; }

        /// <summary>From this pull on, each adds SoftStep to the chance. 0 means never.</summary>
        public long SoftFrom { get; }

        public Chance SoftStep { get; }

        /// <summary>The pull that always hits.</summary>
        public long Hard { get; }

        /// <summary>
        /// Makes the pull that follows that many misses. Returns whether it hit, and the misses to keep for the next.
        /// </summary>
        public (bool Hit, long Misses) Pull(IRandomSource source, long misses)
        {
            long pull = After(misses);
            return Hits(source, pull) ? (true, 0) : (false, pull);
        }

        /// <summary>Returns the exact chance that a pull hits, in lowest terms. They may pass 64 bits.</summary>
        public (BigInteger Numerator, BigInteger Denominator) Rate(long pull)
        {
            BigInteger denominator = (BigInteger)Base.Denominator * SoftStep.Denominator;
            BigInteger raise = (BigInteger)Raises(pull) * SoftStep.Numerator * Base.Denominator;
            BigInteger numerator = (BigInteger)Base.Numerator * SoftStep.Denominator + raise;
            if (pull >= Hard || numerator > denominator)
            {
                return (1, 1);
            }
            BigInteger divisor = BigInteger.GreatestCommonDivisor(numerator, denominator);
            return (numerator / divisor, denominator / divisor);
        }

        /// <summary>Returns the number of the try that follows so many failures.</summary>
        internal static long After(long failures) => Math.Clamp(failures, 0, long.MaxValue - 1) + 1;

        private ulong Raises(long pull) => SoftFrom <= 0 || pull < SoftFrom ? 0 : (ulong)(pull - SoftFrom) + 1;

        private bool Hits(IRandomSource source, long pull)
        {
            if (pull >= Hard)
            {
                return true;
            }
            ulong baseDenominator = (ulong)Base.Denominator, stepDenominator = (ulong)SoftStep.Denominator;
            Unsigned128 raise = Unsigned128.Product(Raises(pull), (ulong)SoftStep.Numerator);
            if (raise < 1)
            {
                return Base.Roll(source);
            }
            if (raise > stepDenominator - 1)
            {
                return true;
            }
            // Both are over the product of the denominators, which may need 128 bits.
            Unsigned128 hits = Unsigned128.Product((ulong)Base.Numerator, stepDenominator)
                + Unsigned128.Product(raise.Low, baseDenominator);
            Unsigned128 roll = Unsigned128.Product(WholeNumbers.Below(source, baseDenominator), stepDenominator);
            return roll + WholeNumbers.Below(source, stepDenominator) < hits;
        }
    }

    /// <summary>
    /// Decides which of a banner's hits are its featured prize. The game keeps each player's number of losses:
    /// the hits since the last featured one.
    /// </summary>
    public sealed class Featured
    {
        public Featured(Chance share, long guarantee)
        {
            Share = share;
            Guarantee = guarantee;
        }

        /// <summary>The chance that a hit is the featured prize.</summary>
        public Chance Share { get; }

        /// <summary>How many hits are sure to include it. 0 means never.</summary>
        public long Guarantee { get; }

        /// <summary>
        /// Decides the hit that follows that many losses. Returns whether it is featured, and the losses to keep.
        /// </summary>
        public (bool Featured, long Losses) Roll(IRandomSource source, long losses)
        {
            long hit = Pity.After(losses);
            return Guarantee > 0 && hit >= Guarantee || Share.Roll(source) ? (true, 0) : (false, hit);
        }
    }
}
