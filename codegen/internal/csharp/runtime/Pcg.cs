namespace Rulesheet
{
    /// <summary>What draws take their numbers from.</summary>
    public interface IRandomSource
    {
        /// <summary>Returns any of the 2^64 numbers, each as likely.</summary>
        ulong Next();
    }

    /// <summary>Go's rand.NewPCG: one seed gives the same draws in every language. It is for one thread at a time.</summary>
    public sealed class Pcg : IRandomSource
    {
        public Pcg(ulong seed1, ulong seed2)
        {
            Seed1 = seed1;
            Seed2 = seed2;
        }

        /// <summary>With Seed2, what starts a Pcg that goes on from here.</summary>
        public ulong Seed1 { get; private set; }

        public ulong Seed2 { get; private set; }

        public ulong Next()
        {
            const ulong factorHigh = 0x2360ED051FC65DA4, factorLow = 0x4385DF649FCCF645;
            const ulong addendHigh = 0x5851F42D4C957F2D, addendLow = 0x14057B7EF767814F;
            unchecked
            {
                ulong high = Seed1 * factorLow + Seed2 * factorHigh;
                Unsigned128 state = Unsigned128.Product(Seed2, factorLow) + new Unsigned128(high + addendHigh, addendLow);
                Seed1 = state.High;
                Seed2 = state.Low;
                ulong mixed = (state.High ^ state.High >> 32) * 0xDA942042E4DD58B5;
                return (mixed ^ mixed >> 48) * (state.Low | 1);
            }
        }
    }
}
