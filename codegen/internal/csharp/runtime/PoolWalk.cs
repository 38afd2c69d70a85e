namespace Rulesheet
{
    using System;

    /// <summary>
    /// What is left to do of an opening that has several rolls. Nested pools are kept here and not on the call stack, which they
    /// could overflow. Each thread uses its walks again, so that opening allocates nothing.
    /// </summary>
    internal sealed class PoolWalk
    {
        [ThreadStatic]
        private static PoolWalk? idle;

        private PoolWalk? nextIdle;
        private Frame[] frames = new Frame[16];
        private int depth;

        // Whether each prize of a distinct draw has been picked. Each frame has a stretch of its own.
        private bool[] picked = new bool[256];

        /// <summary>
        /// Changes when the walk is given back, so that a copy of an enumerator can tell that it is no longer its own.
        /// </summary>
        internal long Lease { get; private set; }

        internal static PoolWalk Start(PoolPlan plan)
        {
            PoolWalk walk = idle ?? new PoolWalk();
            idle = walk.nextIdle;
            walk.Push(plan, 1);
            return walk;
        }

        internal void GiveBack()
        {
            while (depth > 0)
            {
                Pop();
            }
            Lease++;
            nextIdle = idle;
            idle = this;
        }

        /// <summary>Draws until something is won, and returns how many. At the end of the opening it returns 0.</summary>
        internal long Next(IRandomSource source, out int row, out int entry)
        {
            while (depth > 0)
            {
                ref Frame frame = ref frames[depth - 1];
                PoolDraw draw = frame.Plan.Draws[frame.Draw];
                ref readonly PoolPrize prize = ref draw.Prizes[draw.Alias?.Pick(source) ?? PickDistinct(source, draw, ref frame)];
                long count = prize.DrawCount(source);
                // A pool's frame is gone before its last draw nests, so a loop takes no room.
                if (frame.Advance())
                {
                    Pop();
                }
                if (count > 0 && prize.Opens != null)
                {
                    Push(prize.Opens, count);
                }
                else if (count > 0)
                {
                    (row, entry) = (prize.Row, prize.Entry);
                    return count;
                }
            }
            row = entry = 0;
            return 0;
        }

        /// <summary>
        /// Takes one number below the weight that is left, and finds it among the prizes that are left, with no drop last.
        /// </summary>
        private int PickDistinct(IRandomSource source, PoolDraw draw, ref Frame frame)
        {
            Span<bool> taken = picked.AsSpan(frame.PickedAt, draw.PrizeCount);
            if (frame.Rolled == 0)
            {
                taken.Clear();
                frame.WeightLeft = draw.Total;
            }
            ulong point = WholeNumbers.Below(source, frame.WeightLeft);
            for (int at = 0; at < taken.Length; at++)
            {
                ulong weight = taken[at] ? 0 : (ulong)draw.Prizes[at].Weight;
                if (point < weight)
                {
                    taken[at] = true;
                    frame.WeightLeft -= weight;
                    return at;
                }
                point -= weight;
            }
            return draw.PrizeCount;
        }

        private void Push(PoolPlan plan, long openings)
        {
            if (plan.Draws.Length == 0)
            {
                return;
            }
            int pickedAt = depth == 0 ? 0 : frames[depth - 1].PickedAt + frames[depth - 1].Plan.MostDistinct;
            if (pickedAt + plan.MostDistinct > picked.Length)
            {
                Array.Resize(ref picked, 2 * (pickedAt + plan.MostDistinct));
            }
            if (depth == frames.Length)
            {
                Array.Resize(ref frames, 2 * depth);
            }
            frames[depth++] = new Frame { Plan = plan, Openings = openings, PickedAt = pickedAt };
        }

        // An idle walk must not keep old tables alive.
        private void Pop() => frames[--depth] = default;

        private struct Frame
        {
            internal PoolPlan Plan;
            internal long Openings;

            /// <summary>The draw that is due, which has been made Rolled times.</summary>
            internal int Draw;
            internal long Rolled;

            internal int PickedAt;
            internal ulong WeightLeft;

            /// <summary>Moves on from a roll, and reports whether that was the last.</summary>
            internal bool Advance()
            {
                if (++Rolled < Plan.Draws[Draw].Rolls)
                {
                    return false;
                }
                Rolled = 0;
                Draw = (Draw + 1) % Plan.Draws.Length;
                return Draw == 0 && --Openings == 0;
            }
        }
    }
}
