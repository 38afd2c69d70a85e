using System.IO;
using System.Linq;

var files = Directory.GetFiles("cs-bin-data").ToDictionary(Path.GetFileNameWithoutExtension, File.ReadAllBytes);
Timing.Report(
    () => new game.Tables(name => new Luban.ByteBuf(files[name])),
    t => t.Items0.DataList.Sum(row => t.Items0.Get(row.Id).Price));
