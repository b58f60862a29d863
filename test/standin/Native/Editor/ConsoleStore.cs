using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    public static class LogMode
    {
        public const int Error = 1 << 0;
        public const int ImportError = 1 << 6;
        public const int ScriptError = 1 << 8;
        public const int ScriptWarning = 1 << 9;
        public const int ScriptLog = 1 << 10;
        public const int CompileError = 1 << 11;
        public const int CompileWarning = 1 << 12;
        public const int Sticky = 1 << 13;
        public const int Exception = 1 << 17;
        public const int Assertion = 1 << 21;
        public const int FromScript = 1 << 14 | 1 << 18 | 1 << 23;
        public const int Errors = Error | ImportError | ScriptError | CompileError | Exception | Assertion;
        public const int Warnings = ScriptWarning | CompileWarning;
    }

    public sealed class ConsoleRow : Message
    {
        public int Mode;
        public string Text = "";
        public string Stack = "";
        public string File = "";
        public int Line;
        public int Column;
        public int Context;
        public int Identifier;
        public int GlobalIndex;
        public int Repeats = 1;
    }

    /// <summary>The Console's entries, and its window's filters, which reads obey. Any thread may add.</summary>
    public static class ConsoleStore
    {
        public const int Collapse = 1 << 0,
            ClearOnPlay = 1 << 1,
            ShowLog = 1 << 7,
            ShowWarning = 1 << 8,
            ShowError = 1 << 9,
            ClearOnRecompile = 1 << 12;

        static readonly List<ConsoleRow> rows = new List<ConsoleRow>();
        static readonly int[] counts = new int[3];
        static int flags = ShowLog | ShowWarning | ShowError;
        static string search = "";

        // The rows that the filters let through, brought up to date when it is read.
        static readonly List<ConsoleRow> shown = new List<ConsoleRow>();
        static readonly Dictionary<string, ConsoleRow> collapsed = new Dictionary<string, ConsoleRow>();
        static int examined;

        /// <summary>0 for an error, 1 for a warning, 2 for the rest.</summary>
        static int Severity(ConsoleRow row) =>
            (row.Mode & LogMode.Errors) != 0 ? 0
            : (row.Mode & LogMode.Warnings) != 0 ? 1
            : 2;

        internal static void Add(int mode, string text) => Report(new ConsoleRow { Mode = mode, Text = text });

        /// <summary>Logs from the native side, which scripts hear of too.</summary>
        internal static void Report(ConsoleRow row)
        {
            Append(row);
            ScriptDomain.Raise("log", row);
        }

        public static void Append(ConsoleRow row)
        {
            lock (rows)
            {
                row.GlobalIndex = rows.Count;
                rows.Add(row);
                counts[Severity(row)]++;
            }
            var fromCompiler = (row.Mode & (LogMode.CompileError | LogMode.CompileWarning)) != 0;
            var place = row.File == "" ? "" : $"\n(Filename: {row.File} Line: {row.Line})\n";
            ProjectFiles.Log(fromCompiler ? row.Text + "\n" : $"{row.Text}\n{row.Stack}{place}\n");
        }

        /// <summary>Compile errors stay until a compile takes them away.</summary>
        public static void Clear() => Remove(row => (row.Mode & LogMode.Sticky) == 0);

        internal static void Remove(Predicate<ConsoleRow> match)
        {
            lock (rows)
            {
                if (rows.RemoveAll(match) == 0)
                    return;
                Array.Clear(counts, 0, counts.Length);
                for (var index = 0; index < rows.Count; index++)
                {
                    rows[index].GlobalIndex = index;
                    counts[Severity(rows[index])]++;
                }
                Refilter();
            }
        }

        static void Refilter()
        {
            lock (rows)
            {
                shown.Clear();
                collapsed.Clear();
                examined = 0;
            }
        }

        public static int Flags() => flags;

        public static string Search() => search;

        public static void SetFlags(int value)
        {
            if (flags != value)
                Refilter();
            flags = value;
        }

        public static void SetSearch(string text)
        {
            if (search != text)
                Refilter();
            search = text;
        }

        public static int ShownCount()
        {
            lock (rows)
            {
                for (; examined < rows.Count; examined++)
                {
                    var row = rows[examined];
                    if (
                        (flags & (ShowError >> Severity(row))) == 0
                        || row.Text.IndexOf(search, StringComparison.OrdinalIgnoreCase) < 0
                    )
                        continue;
                    row.Repeats = 1;
                    if ((flags & Collapse) != 0 && !collapsed.TryAdd($"{row.Mode}{row.Text}{row.Stack}", row))
                        collapsed[$"{row.Mode}{row.Text}{row.Stack}"].Repeats++;
                    else
                        shown.Add(row);
                }
                return shown.Count;
            }
        }

        public static ConsoleRow? Shown(int index)
        {
            lock (rows)
                return index >= 0 && index < ShownCount() ? shown[index] : null;
        }

        public static int[] Counts()
        {
            lock (rows)
                return counts.ToArray();
        }
    }
}
