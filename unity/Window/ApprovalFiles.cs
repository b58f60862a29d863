#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Link;

namespace Sceneward.Window
{
    /// <summary>A call that waits for a person's approval, as read from the server's file.</summary>
    internal sealed class Question
    {
        Question(string path, string text) => (Path, Text) = (path, text);

        public string Path { get; }

        /// <summary>The whole file. It has a nonce, so it identifies the question.</summary>
        public string Text { get; }
        public string Tool { get; private set; } = "";
        public List<string> Tools { get; private set; } = new();
        public string Client { get; private set; } = "";

        /// <summary>What needs approval and why. A server of an older release writes none.</summary>
        public string Summary { get; private set; } = "";
        public string Arguments { get; private set; } = "";

        /// <summary>In milliseconds since 1970.</summary>
        public long ExpiresAt { get; private set; }

        public static Question? Parse(string path, string text)
        {
            var field = JsonReader.Read(text);
            return
                field("tool") is string tool
                && field("tools") is List<string> tools
                && field("client") is string client
                && field("arguments") is string arguments
                && field("expiresAt") is long expiresAt
                ? new Question(path, text)
                {
                    Tool = tool,
                    Tools = tools,
                    Client = client,
                    Summary = field("question") as string ?? "",
                    Arguments = arguments,
                    ExpiresAt = expiresAt,
                }
                : null;
        }
    }

    /// <summary>
    /// The files of src/engine/gate/approvals.ts: approvals/KEY.json is a question, renaming it to KEY.granted is a
    /// yes, and always/TOOL is a lasting one. Renaming it to KEY.declined is a no.
    /// </summary>
    internal sealed class ApprovalFiles
    {
        readonly string questions;
        readonly string always;
        readonly Func<long> now;
        Dictionary<(string Path, long Length, DateTime Written), Question?> known = new();

        /// <param name="now">In milliseconds since 1970.</param>
        public ApprovalFiles(string stateFolder, Func<long> now)
        {
            questions = Path.Combine(stateFolder, "approvals");
            always = Path.Combine(stateFolder, "always");
            this.now = now;
        }

        /// <summary>Oldest first. A question that has not changed is the same object as before.</summary>
        public List<Question> Pending()
        {
            var found = new Dictionary<(string, long, DateTime), Question?>();
            foreach (var file in FilesIn(questions).Where(file => file.Extension == ".json"))
            {
                try
                {
                    var stamp = (file.FullName, file.Length, file.LastWriteTimeUtc);
                    found[stamp] = known.TryGetValue(stamp, out var question)
                        ? question
                        : Question.Parse(file.FullName, Read(file.FullName));
                }
                catch (Exception error) when (OwnFiles.IsFileError(error))
                {
                    // It was answered elsewhere just now.
                }
            }
            known = found;
            return found
                .Values.OfType<Question>()
                .Where(question => question.ExpiresAt > now())
                .OrderBy(question => question.ExpiresAt)
                .ThenBy(question => question.Path, StringComparer.Ordinal)
                .ToList();
        }

        /// <summary>False if the question has expired, been answered, or been asked anew since it was read.</summary>
        public bool Grant(Question question, bool lasting)
        {
            if (Claim(question) is not { } claimed)
                return false;
            Platform.MoveOver(claimed, Path.ChangeExtension(question.Path, ".granted"));
            if (!lasting)
                return true;
            Directory.CreateDirectory(always);
            foreach (var tool in question.Tools)
                File.WriteAllText(Path.Combine(always, FileNameOf(tool)), "");
            return true;
        }

        public bool Decline(Question question)
        {
            if (Claim(question) is not { } claimed)
                return false;
            Platform.MoveOver(claimed, Path.ChangeExtension(question.Path, ".declined"));
            return true;
        }

        public List<string> AlwaysAllowed() =>
            FilesIn(always).Select(ToolOf).Distinct().OrderBy(tool => tool, StringComparer.Ordinal).ToList();

        public void Revoke(string tool)
        {
            foreach (var file in FilesIn(always).Where(file => ToolOf(file) == tool))
                file.Delete();
        }

        /// <summary>Moves the file aside before comparing it, so that no server can replace it between the two.</summary>
        string? Claim(Question question)
        {
            foreach (var stamp in known.Keys.Where(stamp => stamp.Path == question.Path).ToList())
                known.Remove(stamp);
            if (question.ExpiresAt <= now())
                return null;
            var claimed = $"{question.Path}.{Guid.NewGuid():N}";
            try
            {
                File.Move(question.Path, claimed);
            }
            catch (IOException) when (!File.Exists(question.Path))
            {
                return null;
            }
            if (Read(claimed) == question.Text)
                return claimed;
            if (File.Exists(question.Path))
                File.Delete(claimed);
            else
                Platform.MoveOver(claimed, question.Path);
            return null;
        }

        // The file is fully shared, or else on Windows a server could not replace the file meanwhile.
        static string Read(string path)
        {
            using var reader = new StreamReader(
                new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete)
            );
            return reader.ReadToEnd();
        }

        static FileInfo[] FilesIn(string folder) =>
            Directory.Exists(folder) ? new DirectoryInfo(folder).GetFiles() : Array.Empty<FileInfo>();

        static string ToolOf(FileInfo file) => Uri.UnescapeDataString(file.Name);

        /// <summary>Escapes the name as JavaScript's encodeURIComponent does.</summary>
        static string FileNameOf(string tool) =>
            "!'()*".Aggregate(Uri.EscapeDataString(tool), (name, kept) => name.Replace($"%{(int)kept:X2}", $"{kept}"));
    }
}
