#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using PackageInfo = UnityEditor.PackageManager.PackageInfo;

namespace Sceneward.Commands
{
    /// <summary>
    /// Keeps the old bytes of each file that the Editor writes during a change, and notes them in that change's effects
    /// file before the write. So the record outlives a reload or a crash.
    /// </summary>
    internal sealed class FileRecorder : ICommandHook
    {
        static readonly Dictionary<string, string?> writing = new();
        static string root = "";
        static string? steppingChange;
        static string? waitingJobChange;

        public FileRecorder(string projectRoot)
        {
            root = projectRoot.TrimEnd('/') + "/";
            Lifetime.BeforeReload(RecordAfter);
            EditorEvents.SceneSaving((scene, path) => OnSaving(path, scene.path ?? ""));
        }

        /// <summary>The change that is running: in this step, or else as a job between its steps.</summary>
        public static string? ChangeId => steppingChange ?? waitingJobChange;

        public void Enter(WorkItem work, bool isFirst)
        {
            if (work.ChangeId == null)
                return;
            RecordAfter();
            steppingChange = work.ChangeId;
        }

        public void Leave(WorkItem work, Reply? reply)
        {
            if (work.ChangeId == null)
                return;
            try
            {
                RecordAfter();
            }
            finally
            {
                steppingChange = null;
                // A file saved while a job that edits nothing is waiting, such as a compile, was saved by a person.
                if (reply == null && work.Command.MayEdit)
                    waitingJobChange = work.ChangeId;
                else if (waitingJobChange == work.ChangeId)
                    waitingJobChange = null;
            }
        }

        /// <summary>
        /// Call it before a file is written, made or deleted; its .meta is covered too. It makes missing parent folders,
        /// and checks a read-only file out or throws WRITE_FAILED.
        /// </summary>
        public static void WillWrite(string path)
        {
            try
            {
                MakeWritable(path);
                MakeParents(path);
                Record(path, path);
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                throw new CommandException(Codes.WriteFailed, $"{path} was not written: {error.Message}");
            }
        }

        public static void MakeWritable(string path)
        {
            if (IsReadOnly(path) && (!AssetDatabase.MakeEditable(path) || IsReadOnly(path)))
                throw new CommandException(Codes.WriteFailed, $"{path} is read-only, and could not be checked out.");
        }

        /// <summary>Starts an effect of one of the kinds in src/common/effects.ts.</summary>
        public static Json Effect(string kind) => new Json().Add("kind", kind);

        /// <summary>Records an effect of the running change.</summary>
        public static void Note(Json effect)
        {
            if (ChangeId is { } id)
                Snapshots.Append(id + ".jsonl", effect.ToString());
        }

        public static void NoteIrreversible(string what, string why) =>
            Note(Effect("irreversible").Add("what", what).Add("why", why));

        /// <summary>The path from the project's root. Unity calls a package by its name, not by its folder.</summary>
        public static string OnDisk(string path)
        {
            if (
                path.StartsWith("Packages/", StringComparison.Ordinal)
                && PackageInfo.FindForAssetPath(path) is { } package
            )
                path = package.resolvedPath.Replace('\\', '/') + path.Substring(("Packages/" + package.name).Length);
            return path.StartsWith(root, StringComparison.Ordinal) ? path.Substring(root.Length) : path;
        }

        static bool IsReadOnly(string path) => new FileInfo(OnDisk(path)) is { Exists: true, IsReadOnly: true };

        static void MakeParents(string path)
        {
            var parent = path.Substring(0, Math.Max(0, path.LastIndexOf('/')));
            if (parent == "" || Directory.Exists(OnDisk(parent)))
                return;
            MakeParents(parent);
            Note(Effect("folder").Add("path", OnDisk(parent)).Add("created", true));
            RecordBefore(OnDisk(parent) + ".meta", null);
            Directory.CreateDirectory(OnDisk(parent));
            AssetDatabase.ImportAsset(parent);
        }

        static void OnSaving(string path, string source)
        {
            if (ChangeId == null || path.StartsWith(Snapshots.Folder, StringComparison.Ordinal))
                return;
            try
            {
                Record(path, source);
            }
            catch (Exception error) when (OwnFiles.IsFileError(error))
            {
                NoteIrreversible(path, "no snapshot of it could be taken: " + error.Message);
            }
        }

        /// <param name="source">The open scene, prefab or asset whose unsaved state may go into the file.</param>
        static void Record(string path, string source)
        {
            if (ChangeId == null)
                return;
            var file = OnDisk(path);
            if (Path.IsPathRooted(file))
            {
                NoteIrreversible(path, "it is outside the project");
                return;
            }
            RecordBefore(file, Authorship.Describe(source));
            if (
                !file.EndsWith(".meta", StringComparison.Ordinal)
                && !file.StartsWith("ProjectSettings/", StringComparison.Ordinal)
            )
                RecordBefore(file + ".meta", null);
        }

        static void RecordBefore(string file, Json? unsaved)
        {
            var known = writing.TryGetValue(file, out var before);
            if (known && unsaved == null)
                return;
            if (!known)
                writing[file] = before = Snapshots.Keep(file);
            var effect = FileEffect(file, before);
            if (IsNewMeta(file, before))
                effect.Add("after", "any");
            Note(unsaved == null ? effect : effect.Add("unsaved", unsaved));
        }

        static void RecordAfter()
        {
            var written = writing.Where(each => !IsNewMeta(each.Key, each.Value)).ToList();
            writing.Clear();
            // The new bytes are kept too, for the diff in the log.
            foreach (var each in written)
                Note(FileEffect(each.Key, each.Value).Add("after", Snapshots.Keep(each.Key)));
        }

        static bool IsNewMeta(string file, string? before) =>
            before == null && file.EndsWith(".meta", StringComparison.Ordinal);

        public static Json FileEffect(string file, string? before) =>
            Effect("file").Add("path", file).Add("before", before);

        sealed class Listener : AssetModificationProcessor
        {
            static string[] OnWillSaveAssets(string[] paths)
            {
                foreach (var path in paths)
                {
                    OnSaving(path, path);
                    if (!SceneScope.Open().Exists(scope => scope.Path == path))
                        Authorship.Forget(path);
                }
                return paths;
            }

            // A new .meta was noted with its asset, or belongs to a file that somebody else made.
            static void OnWillCreateAsset(string path)
            {
                if (!path.EndsWith(".meta", StringComparison.Ordinal))
                    OnSaving(path, path);
            }
        }
    }
}
