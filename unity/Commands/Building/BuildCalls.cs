#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.Build.Reporting;

namespace Sceneward.Commands
{
    /// <summary>Calls Unity's build pipeline. Every option is passed as an argument, so no project setting changes.</summary>
    internal static class BuildCalls
    {
        // Internal (2022.3 to 6000.7). Left at 0, it would reset Android's texture compression or a server build.
        static readonly Func<BuildTarget, int>? subtargetOf = Internals.Bind<Func<BuildTarget, int>>(
            typeof(EditorUserBuildSettings),
            "GetActiveSubtargetFor"
        );

        public static void RequirePlayerBuilds()
        {
            if (subtargetOf == null)
                throw Internals.Missing("GetActiveSubtargetFor", "a player can't be built with the project's settings");
        }

        public static List<string> ScenesOf(BuildPlayerRequest request)
        {
            var scenes =
                request.Scenes.Count > 0
                    ? request.Scenes
                    : EditorBuildSettings.scenes.Where(scene => scene.enabled).Select(scene => scene.path).ToList();
            if (scenes.Count == 0)
                throw new CommandException(
                    Codes.InvalidArgument,
                    "The build settings have no enabled scene, and none was named."
                );
            foreach (var path in scenes)
                if (!path.EndsWith(".unity", StringComparison.OrdinalIgnoreCase) || !SceneFiles.Exists(path))
                    throw new CommandException(Codes.AssetNotFound, $"There is no scene {path}.");
            return scenes;
        }

        public static void RequireBundles()
        {
            if (AssetDatabase.GetAllAssetBundleNames().Length == 0)
                throw new CommandException(
                    Codes.InvalidArgument,
                    "No asset belongs to an asset bundle: none has a bundle name in its importer."
                );
        }

        public static void BuildPlayer(
            BuildPlayerRequest request,
            BuildTarget target,
            string folder,
            BuildOutcome outcome
        )
        {
            outcome.Output = LocationIn(folder, target);
            using var log = new LogCapture();
            var report = BuildPipeline.BuildPlayer(
                new BuildPlayerOptions
                {
                    scenes = outcome.Scenes.ToArray(),
                    locationPathName = outcome.Output,
                    target = target,
                    targetGroup = BuildPipeline.GetBuildTargetGroup(target),
                    subtarget = subtargetOf!(target),
                    options = request.Development ? BuildOptions.Development : BuildOptions.None,
                    extraScriptingDefines = request.Defines.ToArray(),
                }
            );
            log.Dispose();
            // Unity logs why it refused the arguments, and returns no report.
            if (report == null)
            {
                Describe(outcome, "failed", log);
                return;
            }
            var summary = report.summary;
            outcome.Bytes = summary.totalSize;
            using var reported = new LogCapture();
            foreach (var message in report.steps.SelectMany(step => step.messages))
                reported.Add(message.content, message.type);
            var result = summary.result switch
            {
                BuildResult.Succeeded => "succeeded",
                BuildResult.Cancelled => "cancelled",
                _ => "failed",
            };
            Describe(outcome, result, reported.Count(LogKind.Error) >= log.Count(LogKind.Error) ? reported : log);
        }

        public static void BuildBundles(
            BuildAssetBundlesRequest request,
            BuildTarget target,
            string folder,
            BuildOutcome outcome
        )
        {
            outcome.Output = folder;
            var compression = request.Compression switch
            {
                "lz4" => BuildAssetBundleOptions.ChunkBasedCompression,
                "none" => BuildAssetBundleOptions.UncompressedAssetBundle,
                _ => BuildAssetBundleOptions.None,
            };
            using var log = new LogCapture();
            var manifest = BuildPipeline.BuildAssetBundles(folder, compression, target);
            Describe(outcome, manifest == null ? "failed" : "succeeded", log);
            foreach (var name in manifest == null ? Array.Empty<string>() : manifest.GetAllAssetBundles())
            {
                var file = new FileInfo(Path.Combine(folder, name));
                outcome.Bundles.Add(new BuiltFile { Name = name, Bytes = file.Exists ? file.Length : 0 });
            }
            outcome.Bytes = outcome.Bundles.Sum(bundle => bundle.Bytes);
        }

        static void Describe(BuildOutcome outcome, string result, LogCapture log)
        {
            outcome.Result = result;
            outcome.Errors = log.Count(LogKind.Error);
            outcome.Warnings = log.Count(LogKind.Warning);
            outcome.Messages.AddRange(
                log.Lines.Where(line => line.Kind != LogKind.Log).OrderBy(line => line.Kind != LogKind.Error)
            );
        }

        static string LocationIn(string folder, BuildTarget target)
        {
            var extension = target switch
            {
                BuildTarget.StandaloneWindows or BuildTarget.StandaloneWindows64 => ".exe",
                BuildTarget.StandaloneOSX => ".app",
                BuildTarget.StandaloneLinux64 => ".x86_64",
                BuildTarget.Android when !EditorUserBuildSettings.exportAsGoogleAndroidProject =>
                    EditorUserBuildSettings.buildAppBundle ? ".aab" : ".apk",
                _ => "",
            };
            var name = string.Concat(
                    PlayerSettings.productName.Where(letter => letter >= ' ' && "\\/:*?\"<>|".IndexOf(letter) < 0)
                )
                .Trim(' ', '.');
            return extension == "" ? folder : $"{folder}/{(name == "" ? "Player" : name)}{extension}";
        }
    }
}
