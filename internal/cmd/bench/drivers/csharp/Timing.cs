using System;
using System.Diagnostics;
using System.Linq;

internal static class Timing
{
    /// <summary>Times several loads, and prints the figures with the sum of the prices in the last.</summary>
    internal static void Report<T>(Func<T> load, Func<T, long> prices)
    {
        var seconds = new double[12];
        long sum = 0;
        for (int i = 0; i < seconds.Length; i++)
        {
            GC.Collect();
            var clock = Stopwatch.StartNew();
            T tables = load();
            seconds[i] = clock.Elapsed.TotalSeconds;
            sum = prices(tables);
        }
        double median = seconds.Skip(1).OrderBy(s => s).ElementAt(seconds.Length / 2 - 1);
        Console.WriteLine(FormattableString.Invariant($"{{\"first\": {seconds[0]}, \"median\": {median}, \"prices\": {sum}}}"));
    }
}
