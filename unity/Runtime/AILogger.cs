#nullable enable
using System.Diagnostics;

namespace Sceneward
{
    /// <summary>Writes to the named logs that an agent reads with get_log_by_name.</summary>
    public static class AILogger
    {
        /// <summary>
        /// Appends the message, as text, to a log. It works on any thread and with no server running, and never throws.
        /// Outside the Editor the call is not compiled, and its arguments are not evaluated.
        /// </summary>
        [Conditional("UNITY_EDITOR")]
        public static void Log(string logName, object? message)
        {
#if UNITY_EDITOR
            Spool.Append(logName, SpoolText.Of(message));
#endif
        }
    }
}
