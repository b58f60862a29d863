#nullable disable
using System;
using System.IO;
using Standin;

namespace UnityEngine
{
    public enum RuntimePlatform
    {
        OSXEditor = 0,
        WindowsEditor = 7,
        LinuxEditor = 16,
    }

    public partial class Application
    {
        public delegate void LogCallback(string condition, string stackTrace, LogType type);

        public static event LogCallback logMessageReceived;
        public static event LogCallback logMessageReceivedThreaded;

        public static string dataPath { get; } = Path.GetFullPath("Assets").Replace('\\', '/');
        public static string unityVersion => ProjectFiles.UnityVersion;

        public static RuntimePlatform platform =>
            Environment.OSVersion.Platform != PlatformID.Unix ? RuntimePlatform.WindowsEditor
            : Directory.Exists("/System/Library") ? RuntimePlatform.OSXEditor
            : RuntimePlatform.LinuxEditor;

        public static bool isBatchMode => Native.Get(MainLoop.IsBatch);
        public static bool isPlaying => Native.Get(PlayMode.IsPlaying);
        public static string consoleLogPath => Native.Get(ProjectFiles.LogPath);

        [ThreadStatic]
        static bool notifying;

        /// <summary>What a handler logs reaches the Console, but no handler.</summary>
        internal static void Notify(string condition, string stackTrace, LogType type)
        {
            if (notifying)
                return;
            notifying = true;
            if (Native.OnMainThread)
                Debug.Guard(() => logMessageReceived?.Invoke(condition, stackTrace, type));
            Debug.Guard(() => logMessageReceivedThreaded?.Invoke(condition, stackTrace, type));
            notifying = false;
        }
    }
}
