namespace Rulesheet
{
    using System;
    using System.Collections.Generic;

    /// <summary>
    /// Pairs the parts of a program's schema with those of a snapshot, by name, or throws the first reason why they do not fit.
    /// Throughout, want is a part of the program and have one of the snapshot.
    /// </summary>
    internal sealed class SnapshotMatch
    {
        private readonly SnapshotDirectory program, snapshot;
        private readonly SnapshotPart?[] partners;

        // For an enum of the program and one of the snapshot, the program's position of each of the snapshot's members.
        private readonly Dictionary<(object, object), int[]> members = new Dictionary<(object, object), int[]>();

        internal SnapshotMatch(SnapshotDirectory program, SnapshotDirectory snapshot)
        {
            this.program = program;
            this.snapshot = snapshot;
            partners = new SnapshotPart?[program.Parts.Count];
            PairByName(program.Tables, snapshot.Tables);
            foreach (SnapshotPart want in program.Parts)
            {
                if (PartnerOf(want) is { } have)
                {
                    CompareRules(want, have);
                }
            }
        }

        internal SnapshotPart? PartnerOf(SnapshotPart want) => partners[want.Number];

        /// <summary>
        /// Returns the program's position, or -1, of each member or case that the snapshot has. Other kinds give null.
        /// </summary>
        internal int[]? Positions(SnapshotPart want, SnapshotPart have)
        {
            if (want.Kind == "union")
            {
                return Array.ConvertAll(have.Parts, given => Array.FindIndex(want.Parts, wanted => PartnerOf(wanted) == given));
            }
            return want.Members != null && have.Members != null ? members[(want.Members, have.Members)] : null;
        }

        private static SnapshotException Refusal(SnapshotPart want, string cause) =>
            SnapshotException.Mismatch($"{want.Path}: {cause}");

        /// <summary>Returns the part that shares a name with the wanted one, or null.</summary>
        private static SnapshotPart? Find(RowGroups<string, (string Name, SnapshotPart Part)> byName, SnapshotPart want)
        {
            SnapshotPart? found = null;
            foreach (string name in want.Names)
            {
                foreach ((_, SnapshotPart have) in byName.Get(name))
                {
                    if (found != null && have != found)
                    {
                        throw Refusal(want, $"the program has one where the snapshot has both {found.Name} and {have.Name}");
                    }
                    found = have;
                }
            }
            return found;
        }

        /// <summary>Returns the like of "key [items.id]".</summary>
        private static string Spell(SnapshotDirectory directory, string rule, uint[] parts)
        {
            string paths = string.Join(", ", Array.ConvertAll(parts, number => directory.Parts[(int)number].Path));
            return parts.Length == 0 && rule.Contains('.') ? rule : $"{rule} [{paths}]";
        }

        private static uint[]? PartsOfRule(SnapshotPart part, string name) =>
            Array.Find(part.Rules, rule => rule.Name == name).Parts;

        private void PairByName(SnapshotPart[] wanted, SnapshotPart[] given)
        {
            var names = new List<(string, SnapshotPart)>();
            foreach (SnapshotPart have in given)
            {
                names.AddRange(Array.ConvertAll(have.Names, name => (name, have)));
            }
            var byName = new RowGroups<string, (string Name, SnapshotPart Part)>(
                new ValueList<(string, SnapshotPart)>(names.ToArray()), static each => each.Name);
            var taken = new Dictionary<SnapshotPart, SnapshotPart>();
            foreach (SnapshotPart want in wanted)
            {
                if (Find(byName, want) is { } have)
                {
                    if (!taken.TryAdd(have, want))
                    {
                        throw Refusal(want,
                            $"the program has both it and {taken[have].Name} where the snapshot has only {have.Name}");
                    }
                    Pair(want, have);
                }
                else if (want.Parent == null)
                {
                    throw Refusal(want, "the program has this table, and the snapshot lacks it");
                }
                else if (want.Blank == null && want.Parent.Kind != "union")
                {
                    throw Refusal(want, $"the program needs its {want.Spelled}, and the snapshot lacks it");
                }
            }
        }

        private void Pair(SnapshotPart want, SnapshotPart have)
        {
            partners[want.Number] = have;
            if (want.Kind != have.Kind || want.Spelled != have.Spelled)
            {
                throw Refusal(want, $"the type is {want.Spelled} in the program and {have.Spelled} in the snapshot");
            }
            if (want.Members != null && have.Members != null)
            {
                PairMembers(want, want.Members, have.Members);
            }
            else if (want.Holds == 0 && want.Parts.Length > 0)
            {
                PairByName(want.Parts, have.Parts);
            }
            for (int i = 0; i < want.Holds; i++)
            {
                Pair(want.Parts[i], have.Parts[i]);
            }
        }

        private void PairMembers(SnapshotPart want, (string Name, long Number)[] wanted, (string Name, long Number)[] given)
        {
            if (members.ContainsKey((wanted, given)))
            {
                return;
            }
            var byName = new Dictionary<string, int>(wanted.Length);
            for (int i = 0; i < wanted.Length; i++)
            {
                byName[wanted[i].Name] = i;
            }
            members[(wanted, given)] = Array.ConvertAll(given, member =>
            {
                int at = byName.TryGetValue(member.Name, out int position) ? position : -1;
                if (at >= 0 && wanted[at].Number != member.Number)
                {
                    throw Refusal(want,
                        $"the member {member.Name} is {wanted[at].Number} in the program and {member.Number} in the snapshot");
                }
                return at;
            });
        }

        private void CompareRules(SnapshotPart want, SnapshotPart have)
        {
            foreach ((string name, bool isLenient, uint[] wanted) in want.Rules)
            {
                uint[]? given = PartsOfRule(have, name);
                if (given == null && !isLenient)
                {
                    throw Refusal(want, $"the program has {Spell(program, name, wanted)}, and the snapshot does not");
                }
                if (given != null && !ArePaired(wanted, given))
                {
                    throw Refusal(want,
                        $"the program has {Spell(program, name, wanted)}, and the snapshot has {Spell(snapshot, name, given)}");
                }
            }
            foreach ((string name, bool isLenient, uint[] given) in have.Rules)
            {
                if (!isLenient && PartsOfRule(want, name) == null)
                {
                    throw Refusal(want, $"the snapshot has {Spell(snapshot, name, given)}, and the program does not");
                }
            }
        }

        private bool ArePaired(uint[] wanted, uint[] given)
        {
            bool paired = wanted.Length == given.Length;
            for (int i = 0; paired && i < wanted.Length; i++)
            {
                paired = partners[wanted[i]]?.Number == given[i];
            }
            return paired;
        }
    }
}
