#nullable disable
using System.Text;
using Standin;

namespace UnityEditor
{
    class LogEntry
    {
        public string message;
        public string file;
        public int line;
        public int column;
        public int mode;
        public int instanceID;
        public int identifier;
        public int globalLineIndex;
        public int callstackTextStartUTF8;
        public int callstackTextStartUTF16;
    }

    sealed class LogEntries
    {
        static bool reading;

        public static int consoleFlags
        {
            get => Native.Get(ConsoleStore.Flags);
            set => Native.Do(ConsoleStore.SetFlags, value);
        }

        public static void SetConsoleFlag(int bit, bool value) =>
            consoleFlags = value ? consoleFlags | bit : consoleFlags & ~bit;

        public static string GetFilteringText() => Native.Get(ConsoleStore.Search);

        public static void SetFilteringText(string filteringText) =>
            Native.Do(ConsoleStore.SetSearch, filteringText ?? "");

        public static int GetCount() => Native.Get(ConsoleStore.ShownCount);

        public static int GetEntryCount(int row) => Native.Get(ConsoleStore.Shown, row)?.Repeats ?? 0;

        public static void Clear() => Native.Do(ConsoleStore.Clear);

        public static int StartGettingEntries()
        {
            var count = GetCount();
            reading = true;
            return count;
        }

        public static void EndGettingEntries() => reading = false;

        public static void GetCountsByType(ref int errorCount, ref int warningCount, ref int logCount)
        {
            var counts = Native.Get(ConsoleStore.Counts);
            (errorCount, warningCount, logCount) = (counts[0], counts[1], counts[2]);
        }

        public static bool GetEntryInternal(int row, LogEntry outputEntry)
        {
            if (!reading || Native.Get(ConsoleStore.Shown, row) is not ConsoleRow entry)
                return false;
            var hasStack = entry.Stack != "";
            outputEntry.message = hasStack ? $"{entry.Text}\n{entry.Stack}" : entry.Text;
            outputEntry.file = entry.File;
            outputEntry.line = entry.Line;
            outputEntry.column = entry.Column;
            outputEntry.mode = entry.Mode;
            outputEntry.instanceID = entry.Context;
            outputEntry.identifier = entry.Identifier;
            outputEntry.globalLineIndex = entry.GlobalIndex;
            outputEntry.callstackTextStartUTF8 = Encoding.UTF8.GetByteCount(entry.Text) + (hasStack ? 1 : 0);
            outputEntry.callstackTextStartUTF16 = entry.Text.Length + (hasStack ? 1 : 0);
            return true;
        }
    }
}
