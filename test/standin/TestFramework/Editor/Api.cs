using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using Standin.Testing;
using UnityEditor.TestTools.TestRunner.TestRun;
using UnityEngine;

namespace UnityEditor.TestTools.TestRunner.Api
{
    [Flags]
    public enum TestMode
    {
        EditMode = 1,
        PlayMode = 2,
    }

    public enum TestStatus
    {
        Inconclusive,
        Skipped,
        Passed,
        Failed,
    }

    public class Filter
    {
        public TestMode testMode;
        public string[] testNames;
        public string[] groupNames;
        public string[] categoryNames;
        public string[] assemblyNames;
    }

    public class ExecutionSettings
    {
        public Filter[] filters;

        public ExecutionSettings(params Filter[] filtersToExecute) => filters = filtersToExecute;
    }

    public interface ITestAdaptor
    {
        string Name { get; }
        string FullName { get; }
        string UniqueName { get; }
        bool IsSuite { get; }
        bool IsTestAssembly { get; }
        string[] Categories { get; }
        IEnumerable<ITestAdaptor> Children { get; }
    }

    public interface ITestResultAdaptor
    {
        ITestAdaptor Test { get; }
        string FullName { get; }
        string ResultState { get; }
        TestStatus TestStatus { get; }
        double Duration { get; }
        DateTime StartTime { get; }
        DateTime EndTime { get; }
        string Message { get; }
        string StackTrace { get; }
        int AssertCount { get; }
        int FailCount { get; }
        int PassCount { get; }
        int SkipCount { get; }
        int InconclusiveCount { get; }
        IEnumerable<ITestResultAdaptor> Children { get; }
        TNode ToXml();
    }

    public interface ICallbacks
    {
        void RunStarted(ITestAdaptor testsToRun);
        void RunFinished(ITestResultAdaptor result);
        void TestStarted(ITestAdaptor test);
        void TestFinished(ITestResultAdaptor result);
    }

    public interface IErrorCallbacks : ICallbacks
    {
        void OnError(string message);
    }

    public class TestRunnerApi : ScriptableObject
    {
        /// <summary>Like the real ones, they are lost in a reload.</summary>
        internal static readonly List<ICallbacks> Callbacks = new List<ICallbacks>();

        public string Execute(ExecutionSettings executionSettings) =>
            TestJobData.Begin(executionSettings.filters.Single()).guid;

        public void RegisterCallbacks<T>(T testCallbacks, int priority = 0)
            where T : ICallbacks => Callbacks.Add(testCallbacks);

        public void RetrieveTestList(TestMode testMode, Action<ITestAdaptor> callback)
        {
            void Answer()
            {
                EditorApplication.update -= Answer;
                callback(new TestAdaptor(TestTree.Build(testMode)));
            }
            EditorApplication.update += Answer;
        }

#if FRAMEWORK_1_4
        public static bool CancelTestRun(string guid) =>
            TestJobDataHolder.instance.TestRuns.Find(run => run.guid == guid)?.Cancel() == true;
#endif
    }

    sealed class TestAdaptor : ITestAdaptor
    {
        readonly ITest test;

        public TestAdaptor(ITest test) => this.test = test;

        public string Name => test.Name;
        public string FullName => test.FullName;
        public string UniqueName => $"[{TestTree.AssemblyOf(test)}][{test.FullName}]{(test.IsSuite ? "[suite]" : "")}";
        public bool IsSuite => test.IsSuite;
        public bool IsTestAssembly => test is TestAssembly;
        public string[] Categories => TestTree.CategoriesOf(test);
        public IEnumerable<ITestAdaptor> Children => test.Tests.Select(child => new TestAdaptor(child));
    }

    sealed class TestResultAdaptor : ITestResultAdaptor
    {
        readonly ITestResult result;

        public TestResultAdaptor(ITestResult result) => this.result = result;

        public ITestAdaptor Test => new TestAdaptor(result.Test);
        public string FullName => result.FullName;
        public string ResultState => result.ResultState.ToString();
        public TestStatus TestStatus => (TestStatus)Enum.Parse(typeof(TestStatus), $"{result.ResultState.Status}");
        public double Duration => result.Duration;
        public DateTime StartTime => result.StartTime;
        public DateTime EndTime => result.EndTime;
        public string Message => result.Message;
        public string StackTrace => result.StackTrace;
        public int AssertCount => result.AssertCount;
        public int FailCount => result.FailCount;
        public int PassCount => result.PassCount;
        public int SkipCount => result.SkipCount;
        public int InconclusiveCount => result.InconclusiveCount;
        public IEnumerable<ITestResultAdaptor> Children => result.Children.Select(each => new TestResultAdaptor(each));

        public TNode ToXml() => result.ToXml(true);
    }
}
