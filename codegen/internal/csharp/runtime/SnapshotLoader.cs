namespace Rulesheet
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;

    /// <summary>Gives a snapshot's tables to the program that it fits.</summary>
    internal sealed class SnapshotLoader
    {
        private readonly SnapshotDirectory program;
        private readonly SnapshotMatch match;
        private readonly List<Func<object?>> readers = new List<Func<object?>>();

        /// <summary>Takes the program's own schema, in base 64.</summary>
        internal SnapshotLoader(string schema, byte[] data)
        {
            var snapshot = new SnapshotDirectory(data ?? throw new ArgumentNullException(nameof(data)));
            program = new SnapshotDirectory(Convert.FromBase64String(schema));
            match = new SnapshotMatch(program, snapshot);
            Digest = snapshot.Digest;
        }

        internal string Digest { get; }

        /// <summary>
        /// Returns the program's table at a position, unread. Once it is read, it no longer keeps the loader or the data.
        /// </summary>
        internal Lazy<TTable> Table<TTable>(int position, Func<PartReader, TTable> read)
        {
            var table = new Lazy<TTable>(() => Read(position, read));
            readers.Add(() => table.Value);
            return table;
        }

        internal void ReadAll() => readers.ForEach(static read => read());

        /// <summary>Refuses the first row for which dangling names a column, as one whose ref leads nowhere.</summary>
        [MethodImpl(HotPath.Optimized)]
        internal void VerifyRefs<TRow>(int position, Table<TRow> table, Func<TRow, string?> dangling)
        {
            for (int i = 0; i < table.Count; i++)
            {
                VerifyRefs(position, dangling(table[i]), i);
            }
        }

        internal void VerifyRefs(int position, string? dangling, int row = 0)
        {
            if (dangling != null)
            {
                throw Invalid(position, $"the {dangling} of row {row + 1} refers to nothing");
            }
        }

        private TTable Read<TTable>(int position, Func<PartReader, TTable> read)
        {
            SnapshotPart want = program.Tables[position];
            var reader = new PartReader(want, match.PartnerOf(want)!, match);
            // Constants have one row, and their code does not ask how many.
            reader.Require(want.Kind != "constants" || reader.UInt64() == 1);
            try
            {
                TTable table = read(reader);
                reader.Finish();
                return table;
            }
            catch (BrokenRuleException broken)
            {
                throw Invalid(position, broken.Message);
            }
        }

        private SnapshotException Invalid(int position, string cause) =>
            SnapshotException.Damaged($"in the table {program.Tables[position].Name}, {cause}");
    }
}
