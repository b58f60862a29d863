#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>Lets the server change files while the Editor is open, with no dialog and no loss of unsaved work.</summary>
    internal static class ExternalWrites
    {
        const string SuspendedKey = "AutoRefreshSuspendedUntil";
        static readonly TimeSpan longestSuspension = TimeSpan.FromMinutes(1);

        static ulong suspendedUntil = Session.GetNumber(SuspendedKey);

        public static void Watch() => EditorEvents.Update(Expire);

        /// <summary>Those of the files that must not be changed on disk now, each with the reason.</summary>
        public static IEnumerable<HeldFile> Held(IEnumerable<string> paths)
        {
            var open = SceneScope.Open();
            foreach (var path in paths)
            {
                HeldFile Hold(string code, string why) =>
                    new()
                    {
                        Path = path,
                        Code = code,
                        Why = why,
                    };
                var scope = open.Find(one => one.Path == path);
                if (UnsavedWork.HasPersonsChanges(path))
                    yield return Hold(Codes.UnsavedWork, "a person has unsaved changes to it in the Editor");
                else if (scope?.Scene.isDirty == true && !UnsavedWork.CanDropChanges(scope))
                    yield return Hold(Codes.UnsavedWork, "it has unsaved changes in the Editor");
                else if (scope != null && scope.Stage == null && SceneFiles.ModeThatBlocksReopening(open) is { } mode)
                    yield return Hold(Codes.NotInThisMode, $"it is open, and can't be reopened in {mode}");
            }
        }

        [Command(nameof(Request.PrepareWrites), "assets", CommandKind.Change)]
        static PrepareWritesReply Prepare(PrepareWritesRequest request)
        {
            if (Held(request.Paths).FirstOrDefault() is { } held)
                throw new CommandException(held.Code, $"{held.Path} was left alone: {held.Why}.");
            request.Paths.ForEach(FileRecorder.MakeWritable);
            // Unity counts these calls, and the count outlives a reload.
            if (suspendedUntil == 0)
                AssetDatabase.DisallowAutoRefresh();
            SuspendUntil((ulong)(DateTime.UtcNow + longestSuspension).Ticks);
            AssetDatabase.ReleaseCachedFileHandles();
            return new PrepareWritesReply();
        }

        // An open scene only follows its file here, and the file has an effect of its own.
        [Command(nameof(Request.FinishWrites), "assets", CommandKind.Change, RecordsOpenScenes = false)]
        static FinishWritesReply Finish(FinishWritesRequest request)
        {
            try
            {
                UnsavedWork.DropUnitysChanges(request.Paths);
                Import(
                    request.Paths,
                    request.Refresh,
                    path => NewPath(path, request.Moved),
                    ImportAssetOptions.Default
                );
                // A refresh from a script is not documented to notice these.
                if (request.Paths.Exists(path => path is "Packages/manifest.json" or "Packages/packages-lock.json"))
                    UnityEditor.PackageManager.Client.Resolve();
                return new FinishWritesReply();
            }
            catch (CommandException refusal)
            {
                SceneFiles.ReopenIfClean(request.Paths.FindAll(SceneFiles.HasChanged));
                return new FinishWritesReply { Problem = refusal.Reply.Failure!.Message };
            }
            finally
            {
                Resume();
            }
        }

        [Command(nameof(Request.ImportAssets), "assets", CommandKind.Change)]
        static ImportAssetsReply Import(ImportAssetsRequest request)
        {
            UnsavedWork.Refuse(request.Paths.Where(UnsavedAssets.IsDirty));
            var reply = new ImportAssetsReply();
            reply.Reopened.AddRange(
                Import(request.Paths, request.Paths.Count == 0, null, ImportAssetOptions.ForceUpdate)
            );
            reply.Compiling = EditorApplication.isCompiling;
            return reply;
        }

        static List<string> Import(
            List<string> paths,
            bool refresh,
            Func<string, string>? newPathOf,
            ImportAssetOptions options
        )
        {
            var reopened = SceneFiles.ChangedOnDisk();
            var open = SceneScope.Open();
            var gone = open.FindAll(scope => scope.Path != "" && !SceneFiles.Exists(scope.Path));
            var mode = SceneFiles.ModeThatBlocksReopening(open.Except(gone).ToList());
            if (gone.Find(scope => scope.Scene.isDirty || (scope.Stage == null && mode != null)) is { } stuck)
                throw new CommandException(
                    Codes.SceneChangedOnDisk,
                    $"The file of {stuck.Path} is gone, and it can't be closed now. Nothing was refreshed."
                );
            if (gone.Exists(scope => scope.Stage != null))
                StageUtility.GoToMainStage();
            paths.ForEach(UnsavedAssets.Watch);
            SceneFiles.WithClosed(
                reopened.Concat(gone.Select(scope => scope.Path)).ToList(),
                () =>
                {
                    if (refresh)
                        EditorServices.Editor.Refresh();
                    else
                        foreach (var path in paths.Where(SceneFiles.ExistsAsFileOrFolder))
                            AssetDatabase.ImportAsset(
                                path,
                                open.Exists(scope => scope.Path == path) ? ImportAssetOptions.Default : options
                            );
                },
                newPathOf
            );
            return reopened;
        }

        static string NewPath(string path, IEnumerable<KeyValuePair<string, string>> moved) =>
            moved
                .Where(move => (path + "/").StartsWith(move.Key + "/", StringComparison.Ordinal))
                .Select(move => move.Value + path.Substring(move.Key.Length))
                .FirstOrDefault()
            ?? path;

        // FinishWrites never came, so the server has died. Changed scenes are reopened before Unity can ask about them.
        static void Expire()
        {
            if (suspendedUntil != 0 && (ulong)DateTime.UtcNow.Ticks > suspendedUntil)
            {
                Resume();
                SceneFiles.ReopenIfClean(
                    SceneScope.Open().ConvertAll(scope => scope.Path).FindAll(SceneFiles.HasChanged)
                );
            }
        }

        static void Resume()
        {
            if (suspendedUntil != 0)
                AssetDatabase.AllowAutoRefresh();
            SuspendUntil(0);
        }

        static void SuspendUntil(ulong ticks)
        {
            suspendedUntil = ticks;
            Session.SetNumber(SuspendedKey, ticks);
        }
    }
}
