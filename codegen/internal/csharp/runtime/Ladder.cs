namespace Rulesheet
{
    using System;
    using System.Collections.Generic;

    /// <summary>Rows in the order of their steps' numbers, which may have gaps.</summary>
    internal sealed class SortedSteps<TStep, TRow>
        where TStep : struct, IComparable<TStep>
        where TRow : class
    {
        private readonly TStep[] numbers;

        internal SortedSteps(ValueList<TRow> rows, Func<TRow, TStep> step)
        {
            var sorted = new List<TRow>(rows);
            sorted.Sort((a, b) => step(a).CompareTo(step(b)));
            Rows = sorted.ToArray();
            numbers = Array.ConvertAll(Rows, row => step(row));
            for (int i = 1; i < numbers.Length; i++)
            {
                BrokenRuleException.Unless(numbers[i - 1].CompareTo(numbers[i]) < 0, "a step is repeated");
            }
        }

        internal TRow[] Rows { get; }

        /// <summary>Returns a step's position, or -1.</summary>
        internal int Find(TStep step)
        {
            int last = SortedValues.CountUpTo(numbers, step) - 1;
            return last >= 0 && numbers[last].CompareTo(step) == 0 ? last : -1;
        }

        internal TRow? At(int position) => position >= 0 && position < Rows.Length ? Rows[position] : null;
    }

    internal static class SortedValues
    {
        /// <summary>Returns how many of the rising values are at most the limit.</summary>
        internal static int CountUpTo<T>(T[] values, T limit)
            where T : struct, IComparable<T>
        {
            int low = 0, high = values.Length;
            while (low < high)
            {
                int middle = low + (high - low) / 2;
                (low, high) = values[middle].CompareTo(limit) > 0 ? (low, middle) : (middle + 1, high);
            }
            return low;
        }
    }

    /// <summary>One group's steps, whose thresholds rise with them.</summary>
    internal sealed class Ladder<TStep, TValue, TRow>
        where TStep : struct, IComparable<TStep>
        where TValue : struct, IComparable<TValue>
        where TRow : class
    {
        private readonly SortedSteps<TStep, TRow> steps;
        private readonly TValue[] thresholds;

        internal Ladder(ValueList<TRow> rows, Func<TRow, TStep> step, Func<TRow, TValue> threshold)
        {
            steps = new SortedSteps<TStep, TRow>(rows, step);
            thresholds = Array.ConvertAll(steps.Rows, row => threshold(row));
            for (int i = 1; i < thresholds.Length; i++)
            {
                BrokenRuleException.Unless(thresholds[i - 1].CompareTo(thresholds[i]) <= 0, "a ladder's threshold falls");
            }
        }

        internal TRow? At(TValue value) => steps.At(SortedValues.CountUpTo(thresholds, value) - 1);

        internal TRow? Next(TValue value) => steps.At(SortedValues.CountUpTo(thresholds, value));

        internal TRow? Step(TStep step) => steps.At(steps.Find(step));
    }
}
