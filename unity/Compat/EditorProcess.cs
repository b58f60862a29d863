#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEditor.MPE;
using UnityEngine;

namespace Sceneward.Compat
{
    internal static class EditorProcess
    {
        /// <summary>
        /// Import workers, Multiplayer Play Mode clones and the standalone profiler load this package too, with the same
        /// project. They are told apart as Unity Search does it (QuickSearch Utils.cs, 6000.7).
        /// </summary>
        public static bool ShouldListen
        {
            get
            {
                var isSecondary =
                    AssetDatabase.IsAssetImportWorkerProcess()
                    || ProcessService.level != ProcessLevel.Main
                    || HasArgument("-readonly")
                    || HasArgument("--virtual-project-clone");
                var isRequested =
                    Environment.GetEnvironmentVariable("SCENEWARD_BATCH") == "1" || HasArgument("-sceneward");
                return !isSecondary && (!Application.isBatchMode || isRequested);
            }
        }

        static bool HasArgument(string name) =>
            Environment.GetCommandLineArgs().Contains(name, StringComparer.OrdinalIgnoreCase);
    }
}
