using System.IO;
using System.Linq;
using System.Text.Json;

var files = Directory.GetFiles("cs-dotnet-json-data").ToDictionary(Path.GetFileNameWithoutExtension, File.ReadAllBytes);
Timing.Report(
    () => new game.Tables(name => JsonDocument.Parse(files[name]).RootElement),
    t => t.Items0.DataList.Sum(row => t.Items0.Get(row.Id).Price));
