#nullable disable
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Standin;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace UnityEditor
{
    public enum BuildTarget
    {
        StandaloneOSX = 2,
        StandaloneWindows = 5,
        iOS = 9,
        Android = 13,
        StandaloneWindows64 = 19,
        WebGL = 20,
        StandaloneLinux64 = 24,
    }

    public enum BuildTargetGroup
    {
        Unknown = 0,
        Standalone = 1,
        iOS = 4,
        Android = 7,
        WebGL = 13,
    }

    [Flags]
    public enum BuildOptions
    {
        None = 0,
        Development = 1,
    }

    [Flags]
    public enum BuildAssetBundleOptions
    {
        None = 0,
        UncompressedAssetBundle = 1,
        ChunkBasedCompression = 256,
    }

    public struct BuildPlayerOptions
    {
        public string[] scenes { get; set; }
        public string locationPathName { get; set; }
        public BuildTargetGroup targetGroup { get; set; }
        public BuildTarget target { get; set; }
        public int subtarget { get; set; }
        public BuildOptions options { get; set; }
        public string[] extraScriptingDefines { get; set; }
    }

    public partial class EditorBuildSettingsScene
    {
        public bool enabled { get; set; }
        public string path { get; set; }
    }

    public partial class EditorBuildSettings
    {
        public static EditorBuildSettingsScene[] scenes =>
            Native
                .Get(Assets.Settings, "EditorBuildSettings")
                .ItemsAt("m_Scenes")
                .Select(scene => new EditorBuildSettingsScene
                {
                    enabled = scene.TextAt("enabled") == "1",
                    path = scene.TextAt("path"),
                })
                .ToArray();
    }

    public sealed partial class PlayerSettings
    {
        public static string productName =>
            Native.Get(Assets.Settings, "ProjectSettings").TextAt("productName") is { Length: > 0 } name
                ? name
                : Path.GetFileName(Environment.CurrentDirectory);
    }

    public sealed partial class AssetDatabase
    {
        public static string[] GetAllAssetBundleNames() =>
            Directory
                .GetFiles("Assets", "*.meta", SearchOption.AllDirectories)
                .Select(meta => Regex.Match(File.ReadAllText(meta), @"assetBundleName: +(\S+)").Groups[1].Value)
                .Where(name => name != "")
                .Distinct()
                .ToArray();
    }

    public partial class EditorUserBuildSettings : UnityEngine.Object
    {
        public static BuildTarget activeBuildTarget =>
            (BuildTarget)SessionState.GetInt("Build.active", (int)BuildTarget.StandaloneLinux64);

        public static BuildTargetGroup selectedBuildTargetGroup
        {
            get => (BuildTargetGroup)SessionState.GetInt("Build.group", (int)BuildTargetGroup.Standalone);
            set => SessionState.SetInt("Build.group", (int)value);
        }

        public static BuildTarget selectedStandaloneTarget
        {
            get => (BuildTarget)SessionState.GetInt("Build.standalone", (int)BuildTarget.StandaloneLinux64);
            set => SessionState.SetInt("Build.standalone", (int)value);
        }

        public static bool buildAppBundle => false;
        public static bool exportAsGoogleAndroidProject => false;

        /// <summary>Android's is a texture compression that a person has chosen.</summary>
        internal static int GetActiveSubtargetFor(BuildTarget target) => target == BuildTarget.Android ? 6 : 0;

        public static bool SwitchActiveBuildTarget(BuildTargetGroup targetGroup, BuildTarget target)
        {
            Asked.Note($"SwitchActiveBuildTarget {target}");
            SessionState.SetInt("Build.active", (int)target);
            selectedBuildTargetGroup = targetGroup;
            Build.Profile.BuildProfile.OnTargetSwitched();
            if (targetGroup == BuildTargetGroup.Standalone)
                selectedStandaloneTarget = target;
            Native.Do(Pipeline.RequestReload);
            return true;
        }
    }

    /// <summary>Builds nothing. The define STANDIN_FAIL fails a player's build, and STANDIN_THROW makes it throw.</summary>
    public partial class BuildPipeline
    {
        public static BuildTargetGroup GetBuildTargetGroup(BuildTarget platform) =>
            Enum.TryParse(platform.ToString(), out BuildTargetGroup group) ? group : BuildTargetGroup.Standalone;

        public static bool IsBuildTargetSupported(BuildTargetGroup buildTargetGroup, BuildTarget target) =>
            target != BuildTarget.iOS;

        public static BuildReport BuildPlayer(BuildPlayerOptions buildPlayerOptions)
        {
            UnitySynchronizationContext.PumpCurrent();
            var (o, defines) = (buildPlayerOptions, buildPlayerOptions.extraScriptingDefines);
            SceneManagement.EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo();
            Asked.Note(
                $"BuildPlayer {o.target}/{o.subtarget} {o.options} to {o.locationPathName} scenes=[{string.Join(",", o.scenes)}] defines=[{string.Join(",", defines)}]"
            );
            if (defines.Contains("STANDIN_THROW"))
                throw new ArgumentException("The build's arguments were refused.");
            return new BuildReport(defines.Contains("STANDIN_FAIL"));
        }

        public static AssetBundleManifest BuildAssetBundles(
            string outputPath,
            BuildAssetBundleOptions assetBundleOptions,
            BuildTarget targetPlatform
        )
        {
            UnitySynchronizationContext.PumpCurrent();
            if (!Directory.Exists(outputPath))
                throw new ArgumentException($"The folder {outputPath} must exist.");
            Asked.Note($"BuildAssetBundles {targetPlatform} {assetBundleOptions} to {outputPath}");
            return new AssetBundleManifest(AssetDatabase.GetAllAssetBundleNames());
        }
    }
}

namespace UnityEditor.Build.Reporting
{
    public enum BuildResult
    {
        Unknown,
        Succeeded,
        Failed,
        Cancelled,
    }

    public struct BuildSummary
    {
        public BuildResult result { get; internal set; }
        public ulong totalSize => 0;
    }

    public struct BuildStepMessage
    {
        public LogType type { get; internal set; }
        public string content { get; internal set; }
    }

    public struct BuildStep
    {
        public BuildStepMessage[] messages { get; internal set; }
    }

    public sealed class BuildReport : UnityEngine.Object
    {
        internal BuildReport(bool failed)
        {
            id = 1;
            summary = new BuildSummary { result = failed ? BuildResult.Failed : BuildResult.Succeeded };
            var message = new BuildStepMessage
            {
                type = failed ? LogType.Error : LogType.Warning,
                content = failed ? "The build was told to fail." : "The stand-in builds nothing.",
            };
            steps = new[] { new BuildStep { messages = new[] { message } } };
        }

        public BuildSummary summary { get; }
        public BuildStep[] steps { get; }
    }
}
