namespace Rulesheet
{
    using System;

    /// <summary>Says why data could not be loaded.</summary>
    public sealed class SnapshotException : FormatException
    {
        private SnapshotException(string message, bool isMismatch)
            : base(message)
        {
            IsMismatch = isMismatch;
        }

        /// <summary>
        /// True if the data is sound, but is for other tables, another target or another format. Else it is damaged.
        /// </summary>
        public bool IsMismatch { get; }

        internal static SnapshotException Damaged(string cause) => new SnapshotException("damaged snapshot: " + cause, false);

        internal static SnapshotException Mismatch(string cause) =>
            new SnapshotException("the snapshot does not fit this program: " + cause, true);
    }

    /// <summary>Says that a table breaks a rule that its methods rely on. The loader adds which table it is.</summary>
    internal sealed class BrokenRuleException : Exception
    {
        internal BrokenRuleException(string cause)
            : base(cause)
        {
        }

        internal static void Unless(bool holds, string cause)
        {
            if (!holds)
            {
                throw new BrokenRuleException(cause);
            }
        }
    }
}
