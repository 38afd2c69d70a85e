// What the conformance suite does not see: the API as a program writes it, what it allocates, and several folders at once.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Sample;

var t = Tables.Load(File.ReadAllBytes("Sample/tables.bytes"));
var words = Studio.Math.Tables.Load(File.ReadAllBytes("Words/tables.bytes"));
Console.WriteLine($"{Vectors.Verify(args[0]) > 100} {words.Digest.Length}");

// Texts that repeat mostly share a string, and those that take each other's slots keep their values.
int right = words.Icons.Where((row, i) => row.Icon == $"图标/{i % 2000}.png" && row.Name == $"name {i}").Count();
Console.WriteLine($"{right} {words.Icons.Select(row => (object)row.Icon).Distinct(ReferenceEqualityComparer.Instance).Count() < 6000}");

var source = new Pcg(1, 2);
string[] boxes = t.Drops.Select(row => row.Box).Distinct().ToArray();
ItemID id = t.Items[0].ID;
long Work()
{
    long seen = t.Items.Get(id)!.Name.Length + t.Scalars.MustGet(new ScalarsID("low")).Small + t.Items.ByRarity(Rarity.Epic).Count;
    seen += t.Moments.Get(t.Moments[0].Day, t.Moments[0].At)!.Wait.Ticks + t.Levels.At(t.Levels[0].Curve, 1000)!.Level;
    foreach (string box in boxes)
    {
        foreach (var drop in t.Drops.Pool(box)!.Open(source))
        {
            seen += drop.Count + (t.Extras.Pick(source)?.Count ?? 0);
        }
    }
    foreach (HoardsRow hoard in t.Hoards)
    {
        foreach (var drop in t.Hoards.Pool(hoard.Name)!.Open(source))
        {
            seen += drop.Entry.Count;
            break;
        }
    }
    foreach (var drop in words.Picks.Open(Shared.Source))
    {
        seen += drop.Count;
    }
    return seen;
}
for (int pass = 0; pass < 2; pass++)
{
    long before = GC.GetAllocatedBytesForCurrentThread();
    for (int i = 0; i < 2000; i++)
    {
        Work();
    }
    long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
    Console.WriteLine(pass == 0 ? $"the first calls allocate: {allocated > 0}" : $"later ones: {allocated} bytes");
}

// A copy of an enumerator that has ended takes nothing from the opening that comes after it.
var ended = words.Picks.Open(Shared.Source).GetEnumerator();
var copy = ended;
ended.Dispose();
using var live = words.Picks.Open(Shared.Source).GetEnumerator();
copy.Dispose();
Console.WriteLine($"{copy.MoveNext()} {live.MoveNext()} {live.MoveNext()} {live.MoveNext()}");

Console.WriteLine(string.Join(" ", t.Compounds.Select(row => row.Effect?.Match(cost => cost.ItemRow(t).Name, mend => $"{mend.Share}") ?? "-")));
t.Compounds[0].Effect!.Switch(cost => Console.WriteLine(cost.Count), _ => Console.WriteLine("mend"));
Console.WriteLine($"{RarityValues.All} {RarityValues.Parse("epic")?.Name()} {RarityValues.Parse("Epic") is null} {((Rarity)9).Name()}");
Console.WriteLine($"{t.Compounds[0].Bonus} {t.Scalars[0].Mult} {t.Scalars[1].Mult} {new Chance(2, 6) < new Chance(1, 2)}");
Console.WriteLine($"{words.Spans.At(DateTimeOffset.MaxValue)?.Big} {words.Spans[0].Small}");
try
{
    t.Items.MustGet(new ItemID(7));
}
catch (KeyNotFoundException missing)
{
    Console.WriteLine(missing.Message);
}
try
{
    Tables.Load(File.ReadAllBytes("finer.bytes"));
}
catch (FormatException refusal)
{
    Console.WriteLine(refusal.Message);
}

// Lazy tables refuse a bad table only when it is used, and threads that ask at once get the same one.
var lazy = Tables.LoadLazy(File.ReadAllBytes("finer.bytes"));
var items = new Item[8];
Parallel.For(0, items.Length, i => items[i] = lazy.Items[0]);
Console.WriteLine($"{items.Distinct().Single().Name} {lazy.Digest != t.Digest}");
try
{
    Console.WriteLine(lazy.Moments.Count);
}
catch (SnapshotException refusal)
{
    Console.WriteLine(refusal.IsMismatch);
}

WeakReference LoadAndForget(out Tables loaded)
{
    byte[] data = File.ReadAllBytes("Sample/tables.bytes");
    loaded = Tables.Load(data);
    return new WeakReference(data);
}
WeakReference bytes = LoadAndForget(out Tables kept);
GC.Collect();
Console.WriteLine($"the data is kept: {bytes.IsAlive} {kept.Items.Count == t.Items.Count}");

// Chinese names stay as they are, and an id prints alike in every culture.
CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NegativeSign = "\u2212" } };
Console.WriteLine($"{words.道具[0].编号} {words.道具[0].品质 == Studio.Math.品质.普通}");

internal static class Shared
{
    internal static readonly Studio.Math.Pcg Source = new(3, 4);
}
