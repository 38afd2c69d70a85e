using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;

internal static class Timing
{
    /// <summary>Returns seconds of processor time, which a busy machine changes least. Off Linux they are of wall time.</summary>
    internal static double Now()
    {
        const int processClock = 2;
        var time = new long[2];
        return OperatingSystem.IsLinux() && clock_gettime(processClock, time) == 0
            ? time[0] + time[1] / 1e9
            : Stopwatch.GetElapsedTime(0).TotalSeconds;
    }

    [DllImport("libc")]
    private static extern int clock_gettime(int clock, [Out] long[] time);

    /// <summary>Times several loads, and prints the figures with the sum of the prices in the last.</summary>
    internal static void Report<T>(Func<T> load, Func<T, long> prices)
    {
        var seconds = new double[12];
        long sum = 0;
        for (int i = 0; i < seconds.Length; i++)
        {
            GC.Collect();
            double start = Now();
            T tables = load();
            seconds[i] = Now() - start;
            sum = prices(tables);
        }
        double median = seconds.Skip(1).OrderBy(s => s).ElementAt(seconds.Length / 2 - 1);
        Console.WriteLine(FormattableString.Invariant($"{{\"first\": {seconds[0]}, \"median\": {median}, \"prices\": {sum}}}"));
    }
}
