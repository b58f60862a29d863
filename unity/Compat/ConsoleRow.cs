#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Compat
{
    /// <summary>One row of Unity's Console. The bits of its mode are those of LogEntries.bindings.cs, 2022.3 to 6000.7.</summary>
    internal sealed class ConsoleRow
    {
        const int ErrorBits = 1 << 0 | 1 << 1 | 1 << 4 | 1 << 6 | 1 << 8 | 1 << 11 | 1 << 17 | 1 << 21;
        const int WarningBits = 1 << 7 | 1 << 9 | 1 << 12;
        const int ScriptBits = 1 << 8 | 1 << 9 | 1 << 10 | 1 << 17 | 1 << 21;
        const int CompileErrorOrStickyBits = 1 << 11 | 1 << 13;

        public string Message { get; set; } = "";
        public string StackTrace { get; set; } = "";
        public string File { get; set; } = "";
        public int Line { get; set; }
        public int Column { get; set; }
        public int Mode { get; set; }

        public LogKind Kind => KindOf(Mode);

        public static LogKind KindOf(int mode) =>
            (mode & ErrorBits) != 0 ? LogKind.Error
            : (mode & WarningBits) != 0 ? LogKind.Warning
            : LogKind.Log;

        /// <summary>Whether the row may stay when the Console is cleared, as errors that stop a compile do.</summary>
        public static bool OutlivesClear(int mode) => (mode & CompileErrorOrStickyBits) != 0;

        /// <summary>Whether only a clear removes the row. Unity takes compiler and import messages back one by one.</summary>
        public static bool StaysUntilClear(int mode) => (mode & ScriptBits) != 0 && !OutlivesClear(mode);
    }
}
