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

        readonly LinkIdentity identity;
        readonly DiagnosisLog log;
        readonly string folder;
        readonly int processId;
        string? written;

        public EndpointFile(LinkIdentity identity, DiagnosisLog log)
        {
            this.identity = identity;
            this.log = log;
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
            var text = written = json + "\n";
            Attempt(() => OwnFiles.Replace(folder, Name, text));
            log.Write(LogLevel.Info, "endpoint", "", reason ?? status, line =>
                line.Add("status", status).Add("port", port)
            );
        }

        /// <summary>Writes the file again if somebody has deleted it, since no new server could find this Editor.</summary>
        public void RestoreIfGone()
        {
            if (written is not { } text || File.Exists(Path.Combine(folder, Name)))
                return;
            // A project that has been moved or deleted must not come back as an empty folder.
            if (Directory.Exists(Path.Combine(identity.ProjectRoot, "Assets")))
                Attempt(() => OwnFiles.Replace(folder, Name, text));
        }

        public void Delete()
        {
            written = null;
            Attempt(() => OwnFiles.Delete(folder, Name));
        }

        // A file error is only logged, because the caller must still close the connections.
        void Attempt(Action action)
        {
            try
            {
                action();
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                log.Fault("endpoint", "", error);
            }
        }
    }
}
