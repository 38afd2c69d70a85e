namespace Rulesheet
{
    using System.Runtime.CompilerServices;

    internal static class HotPath
    {
        /// <summary>
        /// AggressiveOptimization, which .NET Standard does not name, and which Mono and IL2CPP pass over. A game loads its
        /// tables once, and .NET would otherwise do that with code that it has not yet optimized.
        /// </summary>
        internal const MethodImplOptions Optimized = (MethodImplOptions)0x200;
    }
}
