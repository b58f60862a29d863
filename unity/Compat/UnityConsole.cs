#nullable enable
using System;
using System.Reflection;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Compat
{
    /// <summary>
    /// The Console's rows, until disposed. Only the internal LogEntries has them (LogEntries.bindings.cs, 2022.3 to
    /// 6000.7), and it obeys the window's toggles and search box (CoplayDev/unity-mcp #1342), so those are set aside.
    /// </summary>
    internal sealed class UnityConsole : IDisposable
    {
        // ConsoleWindow.cs, 2022.3 and 6000.7.
        const int Collapse = 1 << 0;
        const int ShowErrors = 1 << 9;
        const int ShowAll = 1 << 7 | 1 << 8 | ShowErrors;

        static Members? bound;

        readonly Members api = Api;
        readonly object entry;
        readonly int userFlags;
        readonly int flags;
        readonly string userFilter;

        public UnityConsole(bool errorsOnly = false)
        {
            entry = Activator.CreateInstance(api.EntryType, nonPublic: true)!;
            userFlags = api.GetFlags();
            userFilter = api.GetFilter() ?? "";
            flags = (userFlags & ~(Collapse | ShowAll)) | (errorsOnly ? ShowErrors : ShowAll);
            if (flags != userFlags)
                api.SetFlags(flags);
            if (userFilter != "")
                api.SetFilter("");
            Count = api.Start();
        }

        delegate void GetCounts(ref int errors, ref int warnings, ref int logs);

        public int Count { get; }

        public static bool IsReadable
        {
            get
            {
                try
                {
                    return Api != null;
                }
                catch (CommandException)
                {
                    return false;
                }
            }
        }

        static Members Api => bound ??= new Members();

        /// <summary>Counts rows without reading them, and regardless of the window's filters.</summary>
        public static int CountOf(LogKind kind)
        {
            int errors = 0,
                warnings = 0,
                logs = 0;
            Api.Counts(ref errors, ref warnings, ref logs);
            return kind switch
            {
                LogKind.Error => errors,
                LogKind.Warning => warnings,
                LogKind.Log => logs,
                _ => errors + warnings + logs,
            };
        }

        public static void Clear() => Api.Clear();

        public ConsoleRow Read(int index)
        {
            if (api.GetEntry.Invoke(null, new[] { index, entry }) is not true)
                return new ConsoleRow();
            var text = (string?)api.Message.GetValue(entry) ?? "";
            var split = (int)api.StackStart.GetValue(entry)!;
            var hasStack = split > 0 && split <= text.Length;
            return new ConsoleRow
            {
                Message = hasStack ? text.Substring(0, split).TrimEnd('\r', '\n') : text,
                StackTrace = hasStack ? text.Substring(split).Trim('\r', '\n') : "",
                File = (string?)api.File.GetValue(entry) ?? "",
                Line = Math.Max(0, (int)api.Line.GetValue(entry)!),
                Column = Math.Max(0, (int)api.Column.GetValue(entry)!),
                Mode = (int)api.Mode.GetValue(entry)!,
            };
        }

        public void Dispose()
        {
            api.End();
            if (userFilter != "")
                api.SetFilter(userFilter);
            if (flags != userFlags)
                api.SetFlags(userFlags);
        }

        /// <summary>All members are bound before any is used, so a missing one can't leave the window's filters changed.</summary>
        sealed class Members
        {
            public readonly Type EntryType = EditorType("LogEntry");
            public readonly Func<int> GetFlags = Method<Func<int>>("get_consoleFlags");
            public readonly Action<int> SetFlags = Method<Action<int>>("set_consoleFlags");
            public readonly Func<string?> GetFilter = Method<Func<string?>>("GetFilteringText");
            public readonly Action<string> SetFilter = Method<Action<string>>("SetFilteringText");
            public readonly Func<int> Start = Method<Func<int>>("StartGettingEntries");
            public readonly Action End = Method<Action>("EndGettingEntries");
            public readonly Action Clear = Method<Action>("Clear");
            public readonly GetCounts Counts = Method<GetCounts>("GetCountsByType");
            public readonly MethodInfo GetEntry = EditorType("LogEntries")
                .GetMethod("GetEntryInternal", Internals.AnyAccess | BindingFlags.Static)
                ?? throw Missing("LogEntries.GetEntryInternal");
            public readonly FieldInfo Message = Field("message");
            public readonly FieldInfo StackStart = Field("callstackTextStartUTF16");
            public readonly FieldInfo File = Field("file");
            public readonly FieldInfo Line = Field("line");
            public readonly FieldInfo Column = Field("column");
            public readonly FieldInfo Mode = Field("mode");

            static Type EditorType(string name) =>
                typeof(EditorApplication).Assembly.GetType("UnityEditor." + name) ?? throw Missing(name);

            static T Method<T>(string name)
                where T : Delegate =>
                Internals.Bind<T>(EditorType("LogEntries"), name) ?? throw Missing("LogEntries." + name);

            static FieldInfo Field(string name) =>
                EditorType("LogEntry").GetField(name, Internals.AnyAccess | BindingFlags.Instance)
                ?? throw Missing("LogEntry." + name);

            static CommandException Missing(string member) => Internals.Missing(member, "its Console can't be read");
        }
    }
}
