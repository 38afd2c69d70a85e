// The driver of the conformance suite for C#. conformance_test.go says what it reads and prints.
// The file "calls" has a line for each project, with each call's operation, table or enum, and number of key columns.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Suite;

internal static class Driver
{
    private static readonly ILookup<string?, Type> Namespaces =
        typeof(Pcg).Assembly.GetExportedTypes().OrderBy(t => t.MetadataToken).ToLookup(t => t.Namespace);

    private static readonly Dictionary<object, int> Positions = new(ReferenceEqualityComparer.Instance);
    private static readonly Dictionary<Type, MethodInfo[]> MethodsOf = new();
    private static Type[] types = Array.Empty<Type>();
    private static string[][] calls = Array.Empty<string[]>();
    private static object? tables;
    private static object[] each = Array.Empty<object>();
    private static Queue<string> words = new();
    private static long hash;

    private static void Main()
    {
        string[] projects = File.ReadAllLines("calls");
        using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
        using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        while (input.ReadLine() is { } line)
        {
            words = new(line.Split(' '));
            string first = words.Dequeue();
            if (first == "load")
            {
                int project = (int)Number();
                types = Namespaces["Suite.P" + project].ToArray();
                calls = projects[project].Split(' ').Select(call => call.Split(',')).ToArray();
                output.WriteLine(Load(string.Join(' ', words)));
            }
            else
            {
                output.WriteLine(tables == null ? "-" : Answer(int.Parse(first)));
            }
        }
    }

    private static long Number() => long.Parse(words.Dequeue());

    private static string Load(string path)
    {
        tables = null;
        try
        {
            tables = types.Single(t => t.Name == "Tables").GetMethod("Load")!.CreateDelegate<Func<byte[], object>>()(File.ReadAllBytes(path));
        }
        catch (SnapshotException refusal)
        {
            string cause = refusal.Message[(refusal.Message.IndexOf(": ") + 2)..].ReplaceLineEndings(" ");
            return (refusal.IsMismatch ? "mismatch " : "damaged ") + cause;
        }
        each = Properties(tables.GetType()).Select(p => p.GetValue(tables)!).ToArray();
        Positions.Clear();
        foreach (IReadOnlyList<object> rows in each.OfType<IReadOnlyList<object>>())
        {
            for (int i = 0; i < rows.Count; i++)
            {
                Positions[rows[i]] = i;
            }
        }
        return "ok " + each[^1];
    }

    private static IEnumerable<PropertyInfo> Properties(Type type) => type.GetProperties().OrderBy(p => p.MetadataToken);

    private static MethodInfo[] Methods(Type type) => MethodsOf.TryGetValue(type, out var known) ? known : MethodsOf[type] =
        type.GetMethods().Where(m => m.DeclaringType == type && !m.IsSpecialName).OrderBy(m => m.MetadataToken).ToArray();

    private static bool IsStatic(Type type) => type.IsAbstract && type.IsSealed;

    private static Type ValuesOf(Type anEnum) => types.Single(t => IsStatic(t) && t.GetMethod("Name", new[] { anEnum }) != null);

    private static string Answer(int number)
    {
        string op = calls[number][0];
        int at = int.Parse(calls[number][1]), keys = int.Parse(calls[number][2]);
        if (op == "members")
        {
            var all = (IEnumerable)ValuesOf(types.Where(t => t.IsEnum).ElementAt(at)).GetProperty("All")!.GetValue(null)!;
            return List(all, member => Write(member) + "=" + Convert.ToInt64(member));
        }
        object table = each[at];
        MethodInfo[] methods = Methods(table.GetType());
        dynamic? Call(string name) => Invoke(methods.Single(m => m.Name == name), table, keys);
        switch (op)
        {
            case "rows":
                return List(table as IEnumerable ?? new[] { table }, Write);
            case "names":
                Type[] named = types.Where(t => IsStatic(t) && Methods(t).Length == 0).ToArray();
                return List(Properties(named[calls[..number].Count(call => call[0] == op)]), p => Write(((PropertyInfo)p!).GetValue(null)));
            case "one" or "all":
                int earlier = calls[..number].Count(call => call[0] is "one" or "all" && call[1] == calls[number][1]);
                return Found(Invoke(methods.Where(m => m.Name.StartsWith("By") || m.Name.StartsWith("GetBy")).ElementAt(earlier), table, keys));
            case "get":
                return Found(Call("Get"));
            case "ladderAt" or "ladderNext" or "ladderStep":
                return Found(Call(op["ladder".Length..]));
            case "bandAt":
                return Found(Call(methods.Any(m => m.Name == "BandAt") ? "BandAt" : "At"));
            case "bandsAllAt":
                return Found(Call("AllAt"));
            case "languages":
                return Write(((dynamic)table).Languages);
            case "in":
                object row = ((IReadOnlyList<object>)table)[(int)Number()];
                return Write(Invoke(Methods(row.GetType()).Single(m => m.ReturnType == typeof(string)), row, 0));
            case "rate":
                return (Pity?)Call("Pity") is { } banner && banner.Rate(Number()) is var (above, below) ? $"{above}/{below}" : "null";
        }
        dynamic? drawn = Call(op switch { "open" or "pick" => "Pool", "run" or "try" => "Chain", "pull" => "Pity", _ => "Featured" });
        if (drawn is null)
        {
            return "null";
        }
        hash = 0;
        Draw(drawn, op);
        return hash.ToString();
    }

    private static object? Invoke(MethodInfo method, object on, int keys) =>
        method.Invoke(on, method.GetParameters().Select(p => Read(p.ParameterType, words.Dequeue(), p.Position < keys)).ToArray());

    private static (Pcg Source, long Times) Seeded() => (new Pcg(ulong.Parse(words.Dequeue()), ulong.Parse(words.Dequeue())), Number());

    private static void Add(long n) => hash = (hash * 31 + n % 1_000_000_007) % 1_000_000_007;

    private static void AddRow(object? row) => Add(row == null ? 0 : Positions[row] + 1);

    private static void Draw<TRow>(Pool<TRow> pool, string op) => DrawWins(op, pool.Open, pool.Pick, drop =>
    {
        AddRow(drop.Row);
        Add(drop.Count);
    });

    private static void Draw<TRow, TEntry>(Pool<TRow, TEntry> pool, string op)
        where TEntry : notnull
    {
        var written = new Dictionary<TEntry, string>();
        DrawWins(op, pool.Open, pool.Pick, drop =>
        {
            AddRow(drop.Row);
            Add(drop.Count);
            foreach (char letter in written.TryGetValue(drop.Entry, out var text) ? text : written[drop.Entry] = Write(drop.Entry))
            {
                Add(letter);
            }
        });
    }

    private static void DrawWins<TDrop>(string op, Func<IRandomSource, Opening<TDrop>> open, Func<IRandomSource, TDrop?> pick, Action<TDrop> add)
        where TDrop : struct
    {
        for (var (source, times) = Seeded(); times > 0; times--)
        {
            if (op == "pick" && pick(source) is { } picked)
            {
                add(picked);
                continue;
            }
            foreach (TDrop drop in op == "open" ? open(source) : default)
            {
                add(drop);
            }
            Add(0);
        }
    }

    private static void Draw<TStep, TRow>(Chain<TStep, TRow> chain, string op)
        where TStep : struct, IComparable<TStep>
        where TRow : class
    {
        TStep step = op == "try" ? (TStep)Read(typeof(TStep), words.Dequeue(), true)! : default;
        for (var (source, times) = Seeded(); times > 0;)
        {
            foreach (Attempt<TRow>? made in op == "try" ? new[] { chain.Try(source, step) } : chain.Run(source).Cast<Attempt<TRow>?>())
            {
                AddRow(made?.Row);
                if (made is { } attempt)
                {
                    Add(attempt.Passed ? 1 : 0);
                    AddRow(attempt.Next);
                }
                if (--times == 0)
                {
                    break;
                }
            }
        }
    }

    private static void Draw(Pity pity, string op) => DrawCounted(pity.Pull);

    private static void Draw(Featured featured, string op) => DrawCounted(featured.Roll);

    private static void DrawCounted(Func<IRandomSource, long, (bool, long)> roll)
    {
        long kept = 0;
        for (var (source, times) = Seeded(); times > 0; times--)
        {
            (bool hit, kept) = roll(source, kept);
            Add(hit ? 1 : 0);
            Add(kept);
        }
    }

    // A duration between two ticks is no row's key, and as a value to search for it is the tick before.
    private static object? Read(Type type, string word, bool isKey)
    {
        type = Nullable.GetUnderlyingType(type) ?? type;
        long Part(int i) => long.Parse(word.Split('/', ':')[i]);
        return type switch
        {
            _ when word == "null" => null,
            _ when type == typeof(string) => Uri.UnescapeDataString(word[1..^1]),
            _ when type == typeof(double) => BitConverter.Int64BitsToDouble(Convert.ToInt64(word, 16)),
            _ when type == typeof(decimal) => (decimal)Part(0) / Part(1),
            _ when type == typeof(Chance) => new Chance(Part(0), Part(1)),
            _ when type == typeof(TimeSpan) =>
                isKey && Part(0) % 100 != 0 ? TimeSpan.MinValue : new TimeSpan((long)Math.Floor(Part(0) / 100m)),
            _ when type == typeof(DateTimeOffset) => DateTimeOffset.FromUnixTimeSeconds(Part(0)).AddTicks(Part(1) / 100),
            { IsEnum: true } => ValuesOf(type).GetMethod("Parse")!.Invoke(null, new[] { Read(typeof(string), word, isKey) }),
            { IsPrimitive: true } => Convert.ChangeType(word, type),
            _ => Activator.CreateInstance(type, Read(type.GetProperty("Value")!.PropertyType, word, isKey)),
        };
    }

    private static string List(IEnumerable values, Func<object?, string> write) =>
        "[" + string.Join(",", values.Cast<object?>().Select(write)) + "]";

    private static string Found(object? found) => found switch
    {
        null => "null",
        IEnumerable several => List(several, Found),
        _ => Positions.TryGetValue(found, out int position) ? position.ToString() : "pool",
    };

    private static string Write(object? value) => Write(value, value?.GetType() ?? typeof(object));

    private static string Write(object? value, Type declared)
    {
        Type type = value?.GetType() ?? declared;
        Type[] parts = type.GenericTypeArguments;
        return value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            double number => BitConverter.DoubleToInt64Bits(number).ToString("x16"),
            decimal number => Fraction(number),
            Chance chance => $"{chance.Numerator}/{chance.Denominator}",
            TimeSpan span => (span.Ticks * 100).ToString(),
            DateTimeOffset time => $"{time.ToUnixTimeSeconds()}:{time.Ticks % TimeSpan.TicksPerSecond * 100}",
            string text => '"' + string.Concat(Encoding.UTF8.GetBytes(text).Select(Escaped)) + '"',
            Enum => Write(ValuesOf(type).GetMethod("Name")!.Invoke(null, new[] { value })),
            _ when type.IsPrimitive => value.ToString()!,
            IEnumerable list when parts.Length == 1 => List(list, element => Write(element, parts[0])),
            IEnumerable map => List(map, pair => Write(((dynamic)pair!).Key) + "=" + Write(((dynamic)pair).Value, parts[1])),
            _ when type.IsValueType => Write(type.GetProperty("Value")!.GetValue(value)),
            _ => (declared.IsInterface ? CaseOf(declared, value) : "") + Record(value),
        };
    }

    private static string Escaped(byte b) => char.IsAsciiLetterOrDigit((char)b) ? ((char)b).ToString() : $"%{b:X2}";

    private static string Fraction(decimal number)
    {
        var above = System.Numerics.BigInteger.Parse(number.ToString().Replace(".", ""));
        var below = System.Numerics.BigInteger.Pow(10, number.Scale);
        var divisor = System.Numerics.BigInteger.GreatestCommonDivisor(above, below);
        return $"{above / divisor}/{below / divisor}";
    }

    private static string Record(object record)
    {
        var fields = Properties(record.GetType()).Select(p => Write(p.GetValue(record), p.PropertyType));
        var followers = Methods(record.GetType()).Where(m => m.ReturnType != typeof(string));
        return "{" + string.Join(",", fields.Concat(followers.Select(m => Found(m.Invoke(record, new[] { tables }))))) + "}";
    }

    // Each function given to Match returns its own position.
    private static string CaseOf(Type union, object value)
    {
        MethodInfo match = Methods(types.Single(t => t.Name == "Unions"))
            .Single(m => m.Name == "Match" && m.GetParameters()[0].ParameterType == union).MakeGenericMethod(typeof(string));
        var functions = match.GetParameters().Skip(1).Select((_, i) => (object)new Func<object, string>(_ => i.ToString()));
        return (string)match.Invoke(null, functions.Prepend(value).ToArray())!;
    }
}
