namespace Rulesheet
{
    using System;
    using System.Collections.Generic;

    /// <summary>One result of a draw. The default is no drop.</summary>
    internal readonly struct PoolPrize
    {
        /// <summary>The position of its row in the table, and that of its entry in the row.</summary>
        internal readonly int Row, Entry;
        internal readonly long Weight, Least, Most;

        /// <summary>The plan to open in its place, or null.</summary>
        internal readonly PoolPlan? Opens;

        internal PoolPrize(PartReader reader, PoolPlan[] plans)
        {
            Row = reader.Int32();
            Entry = reader.Int32();
            Weight = reader.Int64();
            Least = reader.Int64();
            Most = reader.Int64();
            int opens = reader.Int32();
            PoolPlan.Require(Weight > 0 && Least >= 0 && Most >= Least && opens >= 0 && opens <= plans.Length);
            Opens = opens > 0 ? plans[opens - 1] : null;
        }

        internal long DrawCount(IRandomSource source) =>
            Most == Least ? Least : Least + (long)WholeNumbers.Below(source, (ulong)(Most - Least) + 1);
    }

    /// <summary>One choice by weight, which is made some number of times.</summary>
    internal sealed class PoolDraw
    {
        internal readonly long Rolls;
        internal readonly ulong Total;

        /// <summary>The prizes, and last the one that stands for no drop.</summary>
        internal readonly PoolPrize[] Prizes;

        /// <summary>Null if the rolls are distinct: they never pick a prize twice.</summary>
        internal readonly AliasTable? Alias;

        internal PoolDraw(PartReader reader, PoolPlan[] plans, Func<int, int, bool> hasEntry)
        {
            long rolls = reader.Int64(), miss = reader.Int64();
            int count = reader.Count();
            PoolPlan.Require(miss >= 0 && rolls != 0 && rolls >= -count);
            Rolls = Math.Abs(rolls);
            Total = (ulong)miss;
            Prizes = new PoolPrize[count + 1];
            var weights = new ulong[miss > 0 ? count + 1 : count];
            for (int i = 0; i < count; i++)
            {
                PoolPrize prize = Prizes[i] = new PoolPrize(reader, plans);
                Total += weights[i] = (ulong)prize.Weight;
                PoolPlan.Require(Total <= long.MaxValue && (prize.Most > 0 || rolls < 0) && hasEntry(prize.Row, prize.Entry));
            }
            PoolPlan.Require(Total > 0);
            weights.AsSpan(count).Fill((ulong)miss);
            Alias = rolls > 0 ? new AliasTable(weights) : null;
            HasMiss = miss > 0;
        }

        internal int PrizeCount => Prizes.Length - 1;

        private bool HasMiss { get; }

        /// <summary>Returns how often the rolls pick a prize, on average; at least, if they are distinct.</summary>
        internal double Picks(PoolPrize prize)
        {
            double share = (double)prize.Weight / Total;
            if (Alias != null)
            {
                return Rolls * share;
            }
            return !HasMiss && Rolls == PrizeCount ? 1 : 1 - Math.Pow(1 - share, Rolls);
        }
    }

    /// <summary>How one pool is opened: by each of its draws in turn.</summary>
    internal sealed class PoolPlan
    {
        private readonly int number;

        private PoolPlan(int number) => this.number = number;

        internal PoolDraw[] Draws { get; private set; } = Array.Empty<PoolDraw>();

        /// <summary>The draw, where there is one roll of one draw that opens nothing, as in most pools. Else null.</summary>
        internal PoolDraw? Single { get; private set; }

        /// <summary>The most prizes that any of its distinct draws has.</summary>
        internal int MostDistinct { get; private set; }

        /// <summary>Reads a table's plans, given what tells whether a row and an entry of it are there.</summary>
        internal static PoolPlan[] ReadAll(PartReader reader, Func<int, int, bool> hasEntry)
        {
            var plans = new PoolPlan[reader.Count()];
            for (int i = 0; i < plans.Length; i++)
            {
                plans[i] = new PoolPlan(i);
            }
            foreach (PoolPlan plan in plans)
            {
                plan.Read(reader, plans, hasEntry);
            }
            BrokenRuleException.Unless(!AreEndless(plans), "a pool opens itself without end");
            return plans;
        }

        /// <summary>Pairs the plans with the groups, in the order in which those first appear.</summary>
        internal static Finder<TKey, TPool> Name<TKey, TRow, TPool>(
            PoolPlan[] plans, ValueList<TRow> rows, Func<TRow, TKey> group, Func<PoolPlan, TPool> make)
            where TKey : notnull
            where TPool : class
        {
            int taken = 0;
            Finder<TKey, TPool> pools = Finder<TKey, TPool>.OfGroups(rows, group, _ =>
            {
                Require(taken < plans.Length);
                return make(plans[taken++]);
            });
            Require(pools.Count == plans.Length);
            return pools;
        }

        internal static void Require(bool holds) => BrokenRuleException.Unless(holds, "a pool does not fit its rows");

        /// <summary>
        /// Looks for proof that openings multiply without end: a set of pools, each with a share, in which every pool
        /// opens at least its own share. The compiler has decided this exactly, and this bounded search guards against data
        /// that was tampered with.
        /// </summary>
        private static bool AreEndless(PoolPlan[] plans)
        {
            const int rounds = 200;
            const double rounding = 1e-14, least = 1e-100;
            List<(int From, int To, double Mean)> openings = Openings(plans);
            double[] shares = Array.ConvertAll(plans, static _ => 1.0), opened = new double[plans.Length];
            for (int round = 0; round < rounds; round++)
            {
                Array.Clear(opened, 0, opened.Length);
                foreach ((int from, int to, double mean) in openings)
                {
                    opened[from] += mean * shares[to];
                }
                bool shrunk = false;
                for (int i = 0; i < shares.Length; i++)
                {
                    if (opened[i] < shares[i] * (1 - rounding))
                    {
                        // A share that is still shrinking halfway through is given up.
                        shares[i] = opened[i] < least || round > rounds / 2 ? 0 : opened[i];
                        shrunk = true;
                    }
                }
                if (!shrunk)
                {
                    return Array.Exists(shares, static share => share > 0);
                }
            }
            return false;
        }

        /// <summary>Lists how many times an opening of one pool opens another, on average.</summary>
        private static List<(int From, int To, double Mean)> Openings(PoolPlan[] plans)
        {
            var openings = new List<(int, int, double)>();
            foreach (PoolPlan plan in plans)
            {
                foreach (PoolDraw draw in plan.Draws)
                {
                    foreach (PoolPrize prize in draw.Prizes)
                    {
                        if (prize.Opens != null)
                        {
                            double count = ((double)prize.Least + prize.Most) / 2;
                            openings.Add((plan.number, prize.Opens.number, draw.Picks(prize) * count));
                        }
                    }
                }
            }
            return openings;
        }

        private void Read(PartReader reader, PoolPlan[] plans, Func<int, int, bool> hasEntry)
        {
            Draws = new PoolDraw[reader.Count()];
            for (int i = 0; i < Draws.Length; i++)
            {
                Draws[i] = new PoolDraw(reader, plans, hasEntry);
                MostDistinct = Math.Max(MostDistinct, Draws[i].Alias == null ? Draws[i].PrizeCount : 0);
            }
            if (Draws.Length == 1 && Draws[0] is { Rolls: 1, Alias: { } } draw
                && Array.TrueForAll(draw.Prizes, static p => p.Opens == null))
            {
                Single = draw;
            }
        }
    }
}
