namespace Rulesheet
{
    using System;
    using System.Collections.Generic;

    /// <summary>One try at a step of a chain.</summary>
    public readonly struct Attempt<TRow>
        where TRow : class
    {
        internal Attempt(TRow row, bool passed, TRow? next)
        {
            Row = row;
            Passed = passed;
            Next = next;
        }

        /// <summary>The step that was tried.</summary>
        public TRow Row { get; }

        public bool Passed { get; }

        /// <summary>The step to try now. It is null once the last step is passed, or a step with no fallback is failed.</summary>
        public TRow? Next { get; }
    }

    /// <summary>One group's upgrades, which are tried in turn.</summary>
    public sealed class Chain<TStep, TRow>
        where TStep : struct, IComparable<TStep>
        where TRow : class
    {
        private readonly SortedSteps<TStep, TRow> steps;
        private readonly Chance[] chances;

        // The position of the step to try after a failure. The one past the last is the chain's end.
        private readonly int[] fallbacks;

        internal Chain(ValueList<TRow> rows, Func<TRow, TStep> step, Func<TRow, Chance> chance, Func<TRow, TStep?> fallback)
        {
            steps = new SortedSteps<TStep, TRow>(rows, step);
            chances = Array.ConvertAll(steps.Rows, row => chance(row));
            fallbacks = Array.ConvertAll(steps.Rows, row => fallback(row) is { } number ? steps.Find(number) : End);
            BrokenRuleException.Unless(Array.IndexOf(fallbacks, -1) < 0, "a chain falls back to a step that it lacks");
            BrokenRuleException.Unless(CanEnd(), "a chain can never end");
        }

        /// <summary>The lowest step.</summary>
        public TRow First => steps.Rows[0];

        private int End => steps.Rows.Length;

        /// <summary>Returns the step with that number, or null.</summary>
        public TRow? Step(TStep step) => steps.At(steps.Find(step));

        /// <summary>
        /// Makes one attempt at a step. If there is no such step it returns null, and takes nothing from the source.
        /// </summary>
        public Attempt<TRow>? Try(IRandomSource source, TStep step)
        {
            int position = steps.Find(step);
            return position < 0 ? null : Advance(source, ref position);
        }

        /// <summary>Gives each attempt from the first step until the chain is over.</summary>
        public IEnumerable<Attempt<TRow>> Run(IRandomSource source)
        {
            int position = 0;
            while (position < End)
            {
                yield return Advance(source, ref position);
            }
        }

        private static bool[] Reachable(List<int>[] links, int from)
        {
            var seen = new bool[links.Length];
            var due = new List<int> { from };
            seen[from] = true;
            for (int i = 0; i < due.Count; i++)
            {
                foreach (int to in links[due[i]])
                {
                    if (!seen[to])
                    {
                        seen[to] = true;
                        due.Add(to);
                    }
                }
            }
            return seen;
        }

        private Attempt<TRow> Advance(IRandomSource source, ref int position)
        {
            TRow row = steps.Rows[position];
            bool passed = chances[position].Roll(source);
            position = passed ? position + 1 : fallbacks[position];
            return new Attempt<TRow>(row, passed, steps.At(position));
        }

        /// <summary>Reports whether there is a way to the end from every step that a run can come to.</summary>
        private bool CanEnd()
        {
            List<int>[] forward = Array.ConvertAll(new int[End + 1], static _ => new List<int>());
            List<int>[] backward = Array.ConvertAll(forward, static _ => new List<int>());
            for (int at = 0; at < End; at++)
            {
                if (chances[at].Numerator > 0)
                {
                    forward[at].Add(at + 1);
                    backward[at + 1].Add(at);
                }
                if (chances[at].Numerator < chances[at].Denominator)
                {
                    forward[at].Add(fallbacks[at]);
                    backward[fallbacks[at]].Add(at);
                }
            }
            bool[] reached = Reachable(forward, 0), ends = Reachable(backward, End);
            for (int at = 0; at < End; at++)
            {
                if (reached[at] && !ends[at])
                {
                    return false;
                }
            }
            return true;
        }
    }
}
