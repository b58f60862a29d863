using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;

namespace Standin
{
    /// <summary>What a running Editor leaves in the project: its lock, its instance file and its log.</summary>
    public static class ProjectFiles
    {
        public const string UnityVersion = "2022.3.76f1";

        const string InstanceFile = "Library/EditorInstance.json";
        const string LockFile = "Temp/UnityLockfile";

        static readonly object gate = new object();
        static FileStream? held;
        static FileStream? log;

        internal static readonly int ProcessId = Process.GetCurrentProcess().Id;

        static bool IsMainEditor => !Options.ImportWorker && !Options.Clone;

        public static string LogPath() =>
            Path.GetFullPath(
                    Options.ImportWorker ? "Logs/AssetImportWorker0.log"
                    : Options.Clone ? "Logs/Clone.log"
                    : "Logs/Editor.log"
                )
                .Replace('\\', '/');

        internal static void Lock()
        {
            foreach (var folder in new[] { "Library", "Logs", "Temp" })
                Directory.CreateDirectory(folder);
            if (!IsMainEditor)
                return;
            try
            {
                held = new FileStream(LockFile, FileMode.OpenOrCreate, FileAccess.Write, FileShare.ReadWrite);
                held.Lock(0, 1);
            }
            catch (IOException)
            {
                throw new ArgumentException(
                    $"Another Unity instance is running with this project open: {Options.Project}"
                );
            }
        }

        internal static void Announce()
        {
            if (IsMainEditor && File.Exists(LogPath()))
                File.Copy(LogPath(), "Logs/Editor-prev.log", true);
            log = new FileStream(LogPath(), FileMode.Create, FileAccess.Write, FileShare.ReadWrite);
            var program = typeof(ProjectFiles).Assembly.Location;
            var project = Options.Project.Replace('\\', '/');
            Log(
                $"Unity Editor version:    {UnityVersion}\nBatch mode:              {(Options.Batch ? "YES" : "NO")}\n\nCOMMAND LINE ARGUMENTS:\n"
            );
            Log(
                string.Join("\n", Options.UnityArguments.Prepend(program))
                    + $"\nSuccessfully changed project path to: {project}\n{project}\n"
            );
            if (!IsMainEditor)
                return;
            File.WriteAllText(
                InstanceFile,
                $"{{\n\t\"process_id\" : {ProcessId},\n\t\"version\" : \"{UnityVersion}\",\n\t\"app_path\" : {YamlWriter.DoubleQuote(program)},\n\t\"app_contents_path\" : {YamlWriter.DoubleQuote(Path.GetDirectoryName(program))}\n}}"
            );
        }

        public static void Log(string text)
        {
            var bytes = Encoding.UTF8.GetBytes(text);
            lock (gate)
            {
                log?.Write(bytes, 0, bytes.Length);
                log?.Flush();
            }
        }

        internal static void RemoveInstanceFile()
        {
            if (IsMainEditor && File.Exists(InstanceFile))
                File.Delete(InstanceFile);
        }

        internal static void Release()
        {
            RemoveInstanceFile();
            held?.Dispose();
            if (held != null && !Quirks.On("lockfile-stays") && File.Exists(LockFile))
                File.Delete(LockFile);
        }
    }
}
