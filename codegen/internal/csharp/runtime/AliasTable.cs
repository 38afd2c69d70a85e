namespace Rulesheet
{
    using System.Collections.Generic;

    /// <summary>
    /// Picks one of n weights in constant time, by Walker's alias method in whole numbers. There are n columns, each as high as
    /// the total. A column belongs to its own weight below its cut, and to one other weight from there up.
    /// Replays depend on the order in which columns are filled, and on how the source's numbers become a cell.
    /// </summary>
    internal sealed class AliasTable
    {
        private readonly (ulong Cut, int Other)[] columns;
        private readonly ulong total;

        // Whether the count of cells fits in 64 bits, so that one number picks a cell; and which numbers are then drawn again.
        private readonly bool narrow;
        private readonly ulong surplus;

        internal AliasTable(ulong[] weights)
        {
            // In lowest terms, weights that are in proportion draw alike.
            ulong divisor = 0, n = (ulong)weights.Length;
            foreach (ulong weight in weights)
            {
                divisor = WholeNumbers.Gcd(divisor, weight);
            }
            var left = new Unsigned128[n];
            for (int i = 0; i < weights.Length; i++)
            {
                total += weights[i] / divisor;
                left[i] = Unsigned128.Product(weights[i] / divisor, n);
            }
            Unsigned128 cells = Unsigned128.Product(n, total);
            narrow = cells.High == 0;
            surplus = narrow ? WholeNumbers.Surplus(cells.Low) : 0;
            columns = new (ulong, int)[n];
            Fill(left);
        }

        /// <summary>Returns a weight's position. A lone weight takes nothing from the source.</summary>
        internal int Pick(IRandomSource source)
        {
            ulong n = (ulong)columns.Length;
            if (n == 1)
            {
                return 0;
            }
            if (!narrow)
            {
                ulong at = WholeNumbers.Below(source, n);
                return Owner(at, WholeNumbers.Below(source, total));
            }
            while (true)
            {
                // These are the two digits of one pick among all the cells.
                Unsigned128 column = Unsigned128.Product(source.Next(), n);
                Unsigned128 height = Unsigned128.Product(column.Low, total);
                if (height.Low >= surplus)
                {
                    return Owner(column.High, height.High);
                }
            }
        }

        private int Owner(ulong column, ulong height) => height < columns[column].Cut ? (int)column : columns[column].Other;

        /// <summary>Shares out the cells that each weight has left.</summary>
        private void Fill(Unsigned128[] left)
        {
            Stack<int> low = new Stack<int>(), tall = new Stack<int>();
            for (int i = 0; i < left.Length; i++)
            {
                columns[i] = (total, i);
                (left[i] < total ? low : tall).Push(i);
            }
            // The cells add up exactly, so while a column is low another is tall.
            while (low.Count > 0)
            {
                int taker = low.Pop(), giver = tall.Peek();
                columns[taker] = (left[taker].Low, giver);
                left[giver] -= total - left[taker].Low;
                if (left[giver] < total)
                {
                    low.Push(tall.Pop());
                }
            }
        }
    }
}
