#nullable enable
#if SCENEWARD_TEST_FRAMEWORK
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Sceneward.Commands;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.TestTools.TestRunner.Api;
using UnityEngine;

namespace Sceneward.TestFramework
{
    /// <summary>Compiled only in a project that has the test framework, where it plugs itself in.</summary>
    [InitializeOnLoad]
    internal sealed class UnityTestRunner : ITestRunner
    {
        // The framework adds this to the second test of a name, but filters by the name without it (TestExtensions.cs).
        static readonly Regex duplicateMark = new(@" GeneratedTestCase\d+(?=\)?$)");

        static UnityTestRunner()
        {
            if (Bootstrap.IsOpen)
                Parts.Start("its link to the test framework", PlugIn, "tests");
        }

        static void PlugIn()
        {
            // A run goes on after a reload, and its callbacks don't.
            WithApi(api => api.RegisterCallbacks(new ResultListener()));
            Lifetime.BeforeReload(TestRunLog.Persist);
            TestRunners.Current = new UnityTestRunner();
        }

        public bool? IsBusy => RunnerInternals.IsBusy;

        public void List(bool playMode, Action<List<KnownTest>> answer) =>
            WithApi(api => api.RetrieveTestList(ModeOf(playMode), root =>
                {
                    var tests = new List<KnownTest>();
                    foreach (var assembly in root?.Children ?? Enumerable.Empty<ITestAdaptor>())
                        Collect(assembly, Array.Empty<string>(), Regex.Replace(assembly.Name, @"\.dll$", ""), tests);
                    answer(tests);
                }));

        public string Start(TestSelection selection)
        {
            var filter = new Filter
            {
                testMode = ModeOf(selection.PlayMode),
                testNames = selection.Names.ToArray(),
                groupNames = selection.Patterns.ToArray(),
                assemblyNames = selection.Assemblies.ToArray(),
                categoryNames = selection.Categories.Select(ExactPattern).ToArray(),
            };
            var runId = "";
            WithApi(api => runId = api.Execute(new ExecutionSettings(filter)));
            return runId;
        }

        public bool Cancel(string runId) => RunnerInternals.Cancel(runId);

        static TestMode ModeOf(bool playMode) => playMode ? TestMode.PlayMode : TestMode.EditMode;

        // The framework takes a category for a regular expression, so that "Fast" would also match "NotFast".
        static string ExactPattern(string category) =>
            $"{(TestListing.Excludes(category) ? "!" : "")}^{Regex.Escape(TestListing.WithoutNegation(category))}$";

        static void Collect(ITestAdaptor test, string[] suites, string assembly, List<KnownTest> tests)
        {
            var names = suites
                .Append(test.IsTestAssembly ? test.Name : duplicateMark.Replace(test.FullName, ""))
                .ToArray();
            if (!test.IsSuite)
                tests.Add(new KnownTest(names, assembly, test.Categories ?? Array.Empty<string>()));
            foreach (var child in test.Children ?? Enumerable.Empty<ITestAdaptor>())
                Collect(child, names, assembly, tests);
        }

        // The object holds no state: runs and callbacks live in the framework's own singletons.
        static void WithApi(Action<TestRunnerApi> use)
        {
            var api = ScriptableObject.CreateInstance<TestRunnerApi>();
            try
            {
                use(api);
            }
            finally
            {
                UnityEngine.Object.DestroyImmediate(api);
            }
        }
    }
}
#endif
