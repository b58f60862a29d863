#nullable enable
#if SCENEWARD_TEST_FRAMEWORK
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Sceneward.Compat;
using UnityEditor;
using UnityEditor.TestTools.TestRunner.Api;

namespace Sceneward.TestFramework
{
    /// <summary>What the framework has no public API for. Each member was read in 1.1.33, 1.3.9 and 1.4.6.</summary>
    internal static class RunnerInternals
    {
        // Absent in 1.1.33, internal in 1.3.9, public from 1.4.
        static readonly Func<string, bool>? cancelRun = Internals.Bind<Func<string, bool>>(
            typeof(TestRunnerApi),
            "CancelTestRun"
        );

        // In 1.1.33 it knows only of runs from the command line, so it is the second choice.
        static readonly Func<bool>? isRunActive = Internals.Bind<Func<bool>>(typeof(TestRunnerApi), "IsRunActive");

        static readonly PropertyInfo? jobHolder = typeof(TestRunnerApi)
            .Assembly.GetType("UnityEditor.TestTools.TestRunner.TestRun.TestJobDataHolder")
            ?.GetProperty("instance", Internals.AnyAccess | BindingFlags.Static | BindingFlags.FlattenHierarchy);

        public static bool? IsBusy => Jobs?.Any(job => Field(job, "isRunning") is true) ?? isRunActive?.Invoke();

        static IEnumerable<object>? Jobs =>
            (Field(jobHolder?.GetValue(null), "TestRuns") as IEnumerable)?.Cast<object>();

        public static bool Cancel(string runId)
        {
            if (cancelRun != null)
                return cancelRun(runId);
            // What a person does in 1.1.33: press the progress bar's Cancel button, or leave play mode.
            var runner = Field(Jobs?.FirstOrDefault(job => runId.Equals(Field(job, "guid"))), "editModeRunner");
            if (runner?.GetType().GetMethod("OnRunCancel", Type.EmptyTypes) is { } cancel)
            {
                cancel.Invoke(runner, null);
                return true;
            }
            if (!EditorApplication.isPlaying)
                return false;
            EditorApplication.isPlaying = false;
            return true;
        }

        static object? Field(object? owner, string name) =>
            owner?.GetType().GetField(name, Internals.AnyAccess | BindingFlags.Instance)?.GetValue(owner);
    }
}
#endif
