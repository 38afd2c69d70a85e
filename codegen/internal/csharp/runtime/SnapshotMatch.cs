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

        // For each of the program's parts that is an enum, its position of each of the snapshot's members.
        private readonly int[]?[] members;

        // For each of the program's enums, its members' positions by name.
        private readonly Dictionary<SnapshotMember[], Dictionary<string, int>> positionsByName = new();

        internal SnapshotMatch(SnapshotDirectory program, SnapshotDirectory snapshot)
        {
            this.program = program;
            this.snapshot = snapshot;
            partners = new SnapshotPart?[program.Parts.Count];
            members = new int[]?[program.Parts.Count];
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
            return members[want.Number];
        }

        private static SnapshotException Refusal(SnapshotPart want, string cause) =>
            SnapshotException.Mismatch($"{want.Path}: {cause}");

        /// <summary>Returns the part that shares a name with the wanted one, or null.</summary>
        private static SnapshotPart? Find(Dictionary<string, List<SnapshotPart>> byName, SnapshotPart want)
        {
            SnapshotPart? found = null;
            foreach (string name in want.Names)
            {
                foreach (SnapshotPart have in byName.TryGetValue(name, out var named) ? named : new List<SnapshotPart>())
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
        private static string Spell(SnapshotDirectory directory, SnapshotRule rule)
        {
            string paths = string.Join(", ", Array.ConvertAll(rule.Parts, number => directory.Parts[number].Path));
            return rule.Parts.Length == 0 && rule.Name.Contains('.') ? rule.Name : $"{rule.Name} [{paths}]";
        }

        private static SnapshotRule? RuleOf(SnapshotPart part, string name) => Array.Find(part.Rules, rule => rule.Name == name);

        private void PairByName(SnapshotPart[] wanted, SnapshotPart[] given)
        {
            var byName = new Dictionary<string, List<SnapshotPart>>();
            foreach (SnapshotPart have in given)
            {
                foreach (string name in have.Names)
                {
                    byName.TryAdd(name, new List<SnapshotPart>());
                    byName[name].Add(have);
                }
            }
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

        private void PairMembers(SnapshotPart want, SnapshotMember[] wanted, SnapshotMember[] given)
        {
            if (!positionsByName.TryGetValue(wanted, out var byName))
            {
                byName = positionsByName[wanted] = new Dictionary<string, int>(wanted.Length);
                for (int i = 0; i < wanted.Length; i++)
                {
                    byName[wanted[i].Name] = i;
                }
            }
            int[] positions = members[want.Number] = new int[given.Length];
            for (int i = 0; i < given.Length; i++)
            {
                SnapshotMember member = given[i];
                int at = positions[i] = byName.TryGetValue(member.Name, out int position) ? position : -1;
                if (at >= 0 && wanted[at].Number != member.Number)
                {
                    throw Refusal(want,
                        $"the member {member.Name} is {wanted[at].Number} in the program and {member.Number} in the snapshot");
                }
            }
        }

        private void CompareRules(SnapshotPart want, SnapshotPart have)
        {
            foreach (SnapshotRule wanted in want.Rules)
            {
                SnapshotRule? given = RuleOf(have, wanted.Name);
                if (given == null && !wanted.IsLenient)
                {
                    throw Refusal(want, $"the program has {Spell(program, wanted)}, and the snapshot does not");
                }
                if (given != null && !ArePaired(wanted.Parts, given.Parts))
                {
                    throw Refusal(want,
                        $"the program has {Spell(program, wanted)}, and the snapshot has {Spell(snapshot, given)}");
                }
            }
            foreach (SnapshotRule given in have.Rules)
            {
                if (!given.IsLenient && RuleOf(want, given.Name) == null)
                {
                    throw Refusal(want, $"the snapshot has {Spell(snapshot, given)}, and the program does not");
                }
            }
        }

        private bool ArePaired(int[] wanted, int[] given)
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
