using System;
using System.IO;
using GameData;

Pool<DropsRow> pool = Tables.Load(File.ReadAllBytes("pool/tables.bytes")).Drops.Pool();
var source = new Pcg(1, 2);
const int batch = 100_000;
long Batch()
{
    long prizes = 0;
    for (int i = 0; i < batch; i++)
    {
        prizes += pool.Pick(source).Value.Row.Prize;
    }
    return prizes;
}

// The first second lets the runtime finish compiling.
long picks = 0, sum = 0;
double start = 0;
for (int pass = 0; pass < 2; pass++)
{
    start = Timing.Now();
    for (picks = 0; Timing.Now() - start < 1; picks += batch)
    {
        sum += Batch();
    }
}
Console.WriteLine($"{{\"picks\": {picks / (Timing.Now() - start)}, \"sum\": {sum}}}");
