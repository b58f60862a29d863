#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>Unity's test framework, which a project may lack. It reports a run's results to TestRunLog.</summary>
    internal interface ITestRunner
    {
        /// <summary>Whether any run is going, ours or not. Null when this version of the framework can't be asked.</summary>
        bool? IsBusy { get; }

        /// <summary>Answers at a later tick.</summary>
        void List(bool playMode, Action<List<KnownTest>> answer);

        /// <summary>Returns the run's id.</summary>
        string Start(TestSelection selection);

        /// <summary>False when that can't be done, or not yet.</summary>
        bool Cancel(string runId);
    }

    internal static class TestRunners
    {
        /// <summary>Set by the assembly Sceneward.Editor.TestFramework, in a project that has the framework.</summary>
        public static ITestRunner? Current { get; set; }

        public static ITestRunner Require() =>
            Current
            ?? throw new CommandException(
                Codes.Unsupported,
                "This project lacks Unity's test framework, the package com.unity.test-framework."
            ).Because(FailureReason.NoTestFramework);
    }

    internal sealed class KnownTest
    {
        public KnownTest(string[] names, string assembly, string[] categories) =>
            (Names, Assembly, Categories) = (names, assembly, categories);

        /// <summary>The full names of its suites, outermost first, and then its own.</summary>
        public string[] Names { get; }
        public string Assembly { get; }
        public string[] Categories { get; }
    }
}
