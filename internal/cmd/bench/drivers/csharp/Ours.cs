using System.IO;
using System.Linq;
using GameData;

byte[] data = File.ReadAllBytes("items/tables.bytes");
Timing.Report(() => Tables.Load(data), t => t.Items0.Sum(row => t.Items0.Get(row.ID).Price));
