#nullable enable
using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Sceneward.Link
{
    internal enum LogLevel
    {
        Trace,
        Debug,
        Info,
        Warn,
        Error,
        Fatal,
        Silent,
    }

    /// <summary>JSON lines in Library/Sceneward/logs/editor.jsonl. Any thread may write, and writing never throws.</summary>
    internal sealed class DiagnosisLog : IDisposable
    {
        readonly object gate = new();
        readonly string cacheFolder;
        readonly string token;
        readonly LogLevel threshold;
        readonly long maxBytes;
        FileStream? file;
        bool disposed;

        public DiagnosisLog(LinkIdentity identity, string? level, long maxBytes = 5 << 20)
        {
            cacheFolder = OwnFiles.CacheFolder(identity.ProjectRoot);
            token = identity.Token;
            threshold = Enum.TryParse(level, true, out LogLevel named) ? named : LogLevel.Info;
            this.maxBytes = maxBytes;
        }

        public void Write(
            LogLevel level,
            string operation,
            string correlationId,
            string message,
            Action<Json>? addContext = null
        )
        {
            if (level < threshold)
                return;
            var line = new Json()
                .Add("time", DateTime.UtcNow.ToString("yyyy-MM-dd'T'HH:mm:ss.fff'Z'", CultureInfo.InvariantCulture))
                .Add("level", level.ToString().ToLowerInvariant())
                .Add("operation", operation)
                .Add("correlationId", Text.Cut(correlationId, 256))
                .Add("message", Text.Cut(message, 4096));
            addContext?.Invoke(line);
            Append(Encoding.UTF8.GetBytes(line.ToString().Replace(token, "[token]") + "\n"));
        }

        public void Fault(string operation, string correlationId, Exception error) =>
            Write(LogLevel.Error, operation, correlationId, error.Message, line => line.Add("error", error.ToString()));

        public void Dispose()
        {
            lock (gate)
            {
                disposed = true;
                CloseFile();
            }
        }

        void Append(byte[] line)
        {
            lock (gate)
            {
                if (disposed)
                    return;
                try
                {
                    if (file == null || file.Position >= maxBytes)
                        file = Open();
                    file.Write(line, 0, line.Length);
                }
                catch (Exception error) when (OwnFiles.IsFileError(error))
                {
                    CloseFile();
                }
            }
        }

        FileStream Open()
        {
            CloseFile();
            OwnFiles.Prepare(cacheFolder);
            var folder = Directory.CreateDirectory(Path.Combine(cacheFolder, "logs")).FullName;
            var current = new FileInfo(Path.Combine(folder, "editor.jsonl"));
            if (current.Exists && current.Length >= maxBytes)
                Platform.MoveOver(current.FullName, Path.Combine(folder, "editor.1.jsonl"));
            const int unbuffered = 1;
            var sharing = FileShare.ReadWrite | FileShare.Delete;
            return new FileStream(current.FullName, FileMode.Append, FileAccess.Write, sharing, unbuffered);
        }

        void CloseFile()
        {
            try
            {
                file?.Dispose();
            }
            catch (IOException)
            {
                // A full disk fails the last flush too.
            }
            file = null;
        }
    }
}
