namespace Rulesheet
{
    using System;
    using System.Buffers.Binary;
    using System.Collections.Generic;

    /// <summary>One of an enum's members.</summary>
    internal sealed class SnapshotMember
    {
        internal readonly string Name;
        internal readonly long Number;

        internal SnapshotMember(PartReader reader)
        {
            Name = reader.Text();
            Number = reader.Int64();
        }
    }

    /// <summary>Something that generated code relies on, such as a key.</summary>
    internal sealed class SnapshotRule
    {
        internal readonly string Name;

        /// <summary>Whether the other side may lack the rule.</summary>
        internal readonly bool IsLenient;

        /// <summary>The numbers of the parts that it names.</summary>
        internal readonly int[] Parts;

        internal SnapshotRule(PartReader reader)
        {
            Name = reader.Text();
            IsLenient = reader.Bool();
            Parts = reader.Repeat(static r => r.Choice(int.MaxValue));
        }
    }

    /// <summary>A table, a column, a field, a union's case, or what a list or a map holds.</summary>
    internal sealed class SnapshotPart
    {
        internal int Number;
        internal SnapshotPart? Parent;

        /// <summary>Its name and then its earlier ones. The name is empty for what a list or a map holds.</summary>
        internal string[] Names = { "" };
        internal string Kind = "";
        internal bool IsNullable;

        /// <summary>An enum's members. It is null for any other kind.</summary>
        internal SnapshotMember[]? Members;

        internal SnapshotRule[] Rules = Array.Empty<SnapshotRule>();
        internal SnapshotPart[] Parts = Array.Empty<SnapshotPart>();

        /// <summary>In a program's schema, what holds the one value to read if a snapshot lacks the part.</summary>
        internal SnapshotPart? Blank;

        /// <summary>The file, and where in it the part's values start, its texts start, and those end.</summary>
        internal byte[] File = Array.Empty<byte>();
        internal int ValuesAt, TextsAt, End;

        internal string Name => Names[0];

        /// <summary>How many parts a list, flags or a map has, and 0 for anything else.</summary>
        internal int Holds => Kind == "map" ? 2 : Kind == "list" || Kind == "flags" ? 1 : 0;

        /// <summary>The like of "items.price.count".</summary>
        internal string Path => Parent == null ? Name : Name == "" ? Parent.Path : Parent.Path + "." + Name;

        /// <summary>The type, as a project file writes it.</summary>
        internal string Spelled
        {
            get
            {
                string inside = Holds == 0 ? "" : $"<{string.Join(",", Array.ConvertAll(Parts, static p => p.Spelled))}>";
                return Kind + inside + (IsNullable ? "?" : "");
            }
        }
    }

    /// <summary>Describes a snapshot in format 2, or a program's schema, which is written the same way.</summary>
    internal sealed class SnapshotDirectory
    {
        private const int FormatAt = 8, DigestAt = 44, SizesAt = 76, HeaderSize = 84, ChecksumSize = 4;

        // This keeps a false directory from using up the stack.
        private const int Deepest = 200;

        private readonly byte[] file;
        private readonly SnapshotMember[][] enums;

        // Where the data starts that no part has taken yet.
        private int dataAt;

        /// <summary>Reads a file's directory, and verifies all its checksums.</summary>
        internal SnapshotDirectory(byte[] file)
        {
            this.file = file;
            SnapshotPart header = ReadHeader();
            dataAt = header.End + ChecksumSize;
            Digest = BitConverter.ToString(file, DigestAt, 32).Replace("-", "").ToLowerInvariant();
            var reader = new PartReader(header, header);
            enums = reader.Repeat(static r => r.Repeat(static r => new SnapshotMember(r)));
            Tables = reader.Repeat(ReadTable);
            reader.Finish();
            Require(dataAt == file.Length, "there is more after its end");
            foreach (SnapshotPart part in Parts)
            {
                foreach (SnapshotRule rule in part.Rules)
                {
                    reader.Require(Array.TrueForAll(rule.Parts, number => number < Parts.Count));
                }
            }
        }

        internal string Digest { get; }

        internal SnapshotPart[] Tables { get; }

        /// <summary>All the parts, by number.</summary>
        internal List<SnapshotPart> Parts { get; } = new List<SnapshotPart>();

        private static void Require(bool holds, string cause)
        {
            if (!holds)
            {
                throw SnapshotException.Damaged(cause);
            }
        }

        private uint NumberAt(int offset) => BinaryPrimitives.ReadUInt32LittleEndian(file.AsSpan(offset));

        /// <summary>Returns where the directory's own values and texts are.</summary>
        private SnapshotPart ReadHeader()
        {
            byte[] magic = { 0x89, 0x52, 0x55, 0x4C, 0x45, 0x53, 0x0D, 0x0A };
            Require(file.AsSpan().StartsWith(magic),
                "it does not start as a file from `rulesheet export --format snapshot` does");
            Require(file.Length >= HeaderSize, "it is cut short");
            uint format = NumberAt(FormatAt);
            if (format != 2)
            {
                string advice = format == 1
                    ? "export it with `snapshot: 2`"
                    : "generate and export with one release of rulesheet";
                throw SnapshotException.Mismatch($"it has format {format} and the program reads format 2; {advice}");
            }
            long textsAt = (long)HeaderSize + NumberAt(SizesAt), end = textsAt + NumberAt(SizesAt + 4);
            Require(end + ChecksumSize <= file.Length, "it is cut short");
            Require(SnapshotChecksum.Of(file.AsSpan(0, (int)end)) == NumberAt((int)end), "its checksum is wrong");
            return new SnapshotPart
            {
                Names = new[] { "the directory" }, File = file, ValuesAt = HeaderSize, TextsAt = (int)textsAt, End = (int)end,
            };
        }

        private SnapshotPart ReadTable(PartReader reader)
        {
            SnapshotPart table = ReadPart(reader, null, 0);
            uint sum = SnapshotChecksum.Of(file.AsSpan(table.ValuesAt, dataAt - table.ValuesAt));
            Require(sum == reader.UInt32(), $"the checksum of the table {table.Name} is wrong");
            return table;
        }

        private SnapshotPart ReadPart(PartReader reader, SnapshotPart? parent, int depth)
        {
            reader.Require(depth < Deepest);
            var part = new SnapshotPart { Number = Parts.Count, Parent = parent, File = file };
            Parts.Add(part);
            var names = new List<string> { reader.Text() };
            names.AddRange(reader.Repeat(static r => r.Text()));
            part.Names = names.ToArray();
            string type = reader.Text();
            part.IsNullable = type.EndsWith('?');
            part.Kind = part.IsNullable ? type.Remove(type.Length - 1) : type;
            int enumFrom1 = reader.Choice(enums.Length + 1);
            part.Members = enumFrom1 > 0 ? enums[enumFrom1 - 1] : null;
            part.Rules = reader.Repeat(static r => new SnapshotRule(r));
            part.ValuesAt = dataAt;
            part.TextsAt = Take(reader.UInt64());
            part.End = Take(reader.UInt64());
            part.Blank = reader.Bool() ? ReadPart(reader, parent, depth + 1) : null;
            part.Parts = reader.Repeat(r => ReadPart(r, part, depth + 1));
            reader.Require((part.Kind == "enum") == (enumFrom1 > 0) && (part.Holds == 0 || part.Holds == part.Parts.Length));
            return part;
        }

        /// <summary>Takes so many bytes of the data, and returns where they end.</summary>
        private int Take(ulong size)
        {
            Require(size <= (ulong)(file.Length - dataAt), "it is cut short");
            return dataAt += (int)size;
        }
    }
}
