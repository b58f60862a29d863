#nullable disable
using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Threading;
using Standin;

namespace UnityEngine
{
    public enum LogType
    {
        Error,
        Assert,
        Warning,
        Log,
        Exception,
    }

    public partial class Debug
    {
        static readonly int[] modes =
        {
            LogMode.ScriptError,
            LogMode.Assertion,
            LogMode.ScriptWarning,
            LogMode.ScriptLog,
            LogMode.Exception | LogMode.ScriptError,
        };

        public static void Log(object message) => Write(LogType.Log, message, null, nameof(Log));

        public static void Log(object message, Object context) => Write(LogType.Log, message, context, nameof(Log));

        public static void LogWarning(object message) => Write(LogType.Warning, message, null, nameof(LogWarning));

        public static void LogWarning(object message, Object context) =>
            Write(LogType.Warning, message, context, nameof(LogWarning));

        public static void LogError(object message) => Write(LogType.Error, message, null, nameof(LogError));

        public static void LogError(object message, Object context) =>
            Write(LogType.Error, message, context, nameof(LogError));

        public static void LogAssertion(object message) => Write(LogType.Assert, message, null, nameof(LogAssertion));

        public static void LogException(Exception exception)
        {
            var cause = exception.GetBaseException();
            var frames = new StackTrace(cause, true).GetFrames() ?? new StackTrace(true).GetFrames();
            Append(LogType.Exception, $"{cause.GetType().Name}: {cause.Message}", null, "", frames, ".");
        }

        static void Write(LogType type, object message, Object context, string method) =>
            Append(
                type,
                message?.ToString() ?? "Null",
                context,
                $"UnityEngine.Debug:{method} (object)\n",
                new StackTrace(true).GetFrames(),
                ":"
            );

        internal static void Append(
            LogType type,
            string text,
            Object context,
            string top,
            StackFrame[] frames,
            string separator
        )
        {
            var own = frames
                .Where(frame => Wrappers.ScriptAssemblies.Contains(frame.GetMethod()?.Module.Assembly))
                .ToList();
            static string File(StackFrame frame) =>
                frame?.GetFileName() is string file ? (file.StartsWith("./") ? file.Substring(2) : file) : "";
            string Describe(StackFrame frame, MethodBase method) =>
                $"{method.DeclaringType?.FullName}{separator}{method.Name} ({string.Join(",", method.GetParameters().Select(each => each.ParameterType.Name))}) (at {File(frame)}:{frame.GetFileLineNumber()})\n";
            var row = new ConsoleRow
            {
                Mode = modes[(int)type] | LogMode.FromScript,
                Text = text,
                Stack = top + string.Concat(own.Select(frame => Describe(frame, frame.GetMethod()))),
                File = File(own.FirstOrDefault()),
                Line = own.FirstOrDefault()?.GetFileLineNumber() ?? 0,
                Context = context?.id ?? 0,
            };
            Native.DoOnAnyThread(ConsoleStore.Append, row);
            Application.Notify(text, row.Stack, type);
        }

        /// <summary>Runs a script's code as Unity does: what it throws is logged.</summary>
        internal static void Guard(Action action)
        {
            try
            {
                action();
            }
            catch (Exception error) when (error is not ThreadAbortException)
            {
                LogException(error);
            }
        }
    }
}
