// Tests the library against the files that docs/draws.md describes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sample;

internal static class Vectors
{
    /// <summary>Returns how many cases there were, and throws for one that fails.</summary>
    internal static int Verify(string folder)
    {
        int cases = 0;
        foreach (string file in Directory.GetFiles(folder))
        {
            foreach (string line in File.ReadLines(file).Where(line => !line.StartsWith('#')))
            {
                Int128[][] fields = line.Split(" | ").Select(field => field.Split(' ').Select(Int128.Parse).ToArray()).ToArray();
                var source = new Pcg((ulong)fields[0][0], (ulong)fields[0][1]);
                Func<IEnumerable<Int128>> call = Call(Path.GetFileNameWithoutExtension(file), fields[1][1..], source);
                Int128[] got = Enumerable.Range(0, (int)fields[1][0]).SelectMany(_ => call()).ToArray();
                if (!got.SequenceEqual(fields[2]) || new Pcg(source.Seed1, source.Seed2).Next() != fields[3][0])
                {
                    throw new Exception($"{file}: {line}\ngot {string.Join(' ', got)}");
                }
                cases++;
            }
        }
        return cases;
    }

    private static Func<IEnumerable<Int128>> Call(string name, Int128[] inputs, Pcg source)
    {
        var rest = new Queue<Int128>(inputs);
        long Number() => (long)rest.Dequeue();
        Chance NextChance() => new(Number(), Number());
        switch (name)
        {
            case "pcg":
                return () => [source.Next()];
            case "below":
                return () => [WholeNumbers.Below(source, (ulong)inputs[0])];
            case "chance":
                Chance chance = NextChance();
                return () => [chance.Roll(source) ? 1 : 0];
            case "open" or "pick":
                var opening = new Opening<(int, long)>(Plans(rest)[0], source, (row, _, count) => (row, count));
                return () => Listed<int>(name == "open" ? opening : opening.First() is { } win ? new[] { win } : []);
            case "chain":
                var rows = Enumerable.Range(0, (int)Number()).Select(_ => Tuple.Create(Number(), NextChance(), Number())).ToArray();
                var chain = new Chain<long, Tuple<long, Chance, long>>(new(rows), r => r.Item1, r => r.Item2, r => r.Item3 == 0 ? null : r.Item3);
                return () => Listed(chain.Run(source).Select(attempt => (attempt.Row.Item1, attempt.Passed ? 1L : 0L)));
            default:
                Func<IRandomSource, long, (bool, long)> roll = name == "pity"
                    ? new Pity(NextChance(), Number(), NextChance(), Number()).Pull
                    : new Featured(NextChance(), Number()).Roll;
                long kept = Number();
                return () =>
                {
                    (bool hit, kept) = roll(source, kept);
                    return [hit ? 1 : 0, kept];
                };
        }
    }

    private static IEnumerable<Int128> Listed<T>(IEnumerable<(T, long)> pairs)
        where T : System.Numerics.INumber<T>
    {
        Int128[] numbers = pairs.SelectMany(pair => new[] { Int128.CreateChecked(pair.Item1), pair.Item2 }).ToArray();
        return numbers.Prepend(numbers.Length / 2);
    }

    // The plans are written as a snapshot has them, for the library to read.
    private static PoolPlan[] Plans(Queue<Int128> numbers)
    {
        var bytes = new MemoryStream();
        var writer = new BinaryWriter(bytes);
        void Signed(int count)
        {
            for (int i = 0; i < count; i++)
            {
                long n = (long)numbers.Dequeue();
                writer.Write7BitEncodedInt64(n << 1 ^ n >> 63);
            }
        }
        void List(Action element)
        {
            int count = (int)numbers.Dequeue();
            for (writer.Write7BitEncodedInt(count); count > 0; count--)
            {
                element();
            }
        }
        List(() => List(() =>
        {
            Signed(2);
            List(() => Signed(6));
        }));
        var part = new SnapshotPart { File = bytes.ToArray(), TextsAt = (int)bytes.Length, End = (int)bytes.Length };
        return PoolPlan.ReadAll(new PartReader(part, part), (_, _) => true);
    }
}
