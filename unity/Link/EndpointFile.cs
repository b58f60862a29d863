#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>Library/Sceneward/endpoint.json, by which servers find this Editor.</summary>
    internal sealed class EndpointFile
    {
        const string Name = "endpoint.json";

        // A virus scanner or a reader may hold the file for a moment, which is nothing to tell the user.
        const int FailuresUntilReport = 3;

        readonly LinkIdentity identity;
        readonly DiagnosisLog log;
        readonly Action<string> warn;
        readonly string folder;
        readonly int processId;
        string? written;
        int failures;

        public EndpointFile(LinkIdentity identity, DiagnosisLog log, Action<string> warn)
        {
            this.identity = identity;
            this.log = log;
            this.warn = warn;
            folder = OwnFiles.CacheFolder(identity.ProjectRoot);
            using var process = Process.GetCurrentProcess();
            processId = process.Id;
        }

        public void Write(string status, int port, EditorState state, string? reason = null)
        {
            var scenes = state.Scenes.Select(scene =>
                new Json()
                    .Add("path", scene.Path)
                    .Add("name", scene.Name)
                    .Add("dirty", scene.Dirty)
                    .Add("active", scene.Active)
                    .Add("prefabStage", scene.PrefabStage)
            );
            var json = new Json()
                .Add("status", status)
                .Add("port", port)
                .Add("pid", processId)
                .Add("projectRoot", identity.ProjectRoot)
                .Add("token", identity.Token)
                .Add("runId", identity.RunId)
                .Add("packageVersion", LinkIdentity.PackageVersion)
                .Add("editorVersion", identity.EditorVersion)
                .Add("playing", state.PlayState == PlayState.Playing || state.PlayState == PlayState.Paused)
                .Add("scenes", scenes);
            if (reason != null)
                json.Add("reason", reason);
            Replace(written = json + "\n");
            log.Write(LogLevel.Info, "endpoint", "", reason ?? status, line =>
                line.Add("status", status).Add("port", port)
            );
        }

        /// <summary>Writes the file again if that failed or somebody has deleted it, since no new server could find this Editor.</summary>
        public void RestoreIfGone()
        {
            if (written is not { } text || (failures == 0 && File.Exists(Path.Combine(folder, Name))))
                return;
            // A project that has been moved or deleted must not come back as an empty folder.
            if (Directory.Exists(Path.Combine(identity.ProjectRoot, "Assets")))
                Replace(text);
        }

        public void Delete()
        {
            written = null;
            Attempt(() => OwnFiles.Delete(folder, Name));
        }

        void Replace(string text)
        {
            if (Attempt(() => OwnFiles.Replace(folder, Name, text)) is not { } error)
                failures = 0;
            else if (++failures == FailuresUntilReport)
            {
                var why = $"Sceneward could not write {Name}, so no agent can connect ({Text.Summary(error)}).";
                warn(why);
                StartFailure.Write(identity.ProjectRoot, why);
            }
        }

        // It never throws, because the caller must still close the connections.
        Exception? Attempt(Action action)
        {
            try
            {
                action();
                return null;
            }
            catch (Exception error)
            {
                if (failures < FailuresUntilReport)
                    log.Fault("endpoint", "", error);
                return error;
            }
        }
    }
}
