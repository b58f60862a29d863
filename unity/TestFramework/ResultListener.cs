#nullable enable
#if SCENEWARD_TEST_FRAMEWORK
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using NUnit.Framework.Interfaces;
using Sceneward.Commands;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor.TestTools.TestRunner.Api;
using TestStatus = UnityEditor.TestTools.TestRunner.Api.TestStatus;

namespace Sceneward.TestFramework
{
    /// <summary>Receives the events of every test run, and records only those of ours.</summary>
    internal sealed class ResultListener : IErrorCallbacks
    {
        const string XmlFolder = "Library/Sceneward/tests";
        const int KeptXmlFiles = 20;

        public void RunStarted(ITestAdaptor testsToRun) { }

        public void TestStarted(ITestAdaptor test)
        {
            if (TestRunLog.Current is { } log && !test.IsSuite)
                log.Running = test.FullName;
        }

        public void TestFinished(ITestResultAdaptor result)
        {
            if (TestRunLog.Current is not { } log)
                return;
            log.Running = "";
            Add(log, result);
        }

        public void RunFinished(ITestResultAdaptor result)
        {
            if (TestRunLog.Current is not { } log)
                return;
            AddTree(log, result);
            log.Seconds = result.Duration;
            log.HasFinished = true;
            if (log.WantsXml)
                log.XmlPath = WriteXml(result);
        }

        public void OnError(string message)
        {
            if (TestRunLog.Current is { } log)
                log.Error = message;
        }

        static void AddTree(TestRunResults log, ITestResultAdaptor result)
        {
            Add(log, result);
            foreach (var child in result.Children ?? Enumerable.Empty<ITestResultAdaptor>())
                AddTree(log, child);
        }

        static void Add(TestRunResults log, ITestResultAdaptor result)
        {
            if (OutcomeOf(result) is { } outcome)
                log.Add(result.Test.UniqueName, outcome, result.FullName, result.Message, result.StackTrace);
        }

        static TestOutcome? OutcomeOf(ITestResultAdaptor result)
        {
            if (result.Test.IsSuite)
                // A failed setup fails the suite's tests too, but only the suite has its stack trace.
                return
                    result.TestStatus == TestStatus.Failed
                    && (result.ResultState.Contains("(TearDown)") || result.ResultState.Contains("(SetUp)"))
                    ? TestOutcome.SuiteFailed
                    : null;
            return result.TestStatus switch
            {
                TestStatus.Passed => TestOutcome.Passed,
                TestStatus.Skipped => TestOutcome.Skipped,
                TestStatus.Inconclusive => TestOutcome.Inconclusive,
                _ => TestOutcome.Failed,
            };
        }

        // The framework's own writer is public only from 1.4.
        static string WriteXml(ITestResultAdaptor result)
        {
            var total = result.PassCount + result.FailCount + result.SkipCount + result.InconclusiveCount;
            var run = new TNode("test-run");
            void Set(string name, object value) =>
                run.AddAttribute(name, Convert.ToString(value, CultureInfo.InvariantCulture));
            Set("id", 2);
            Set("testcasecount", total);
            Set("result", result.TestStatus);
            Set("total", total);
            Set("passed", result.PassCount);
            Set("failed", result.FailCount);
            Set("inconclusive", result.InconclusiveCount);
            Set("skipped", result.SkipCount);
            Set("asserts", result.AssertCount);
            Set("start-time", result.StartTime.ToString("u"));
            Set("end-time", result.EndTime.ToString("u"));
            Set("duration", result.Duration);
            run.ChildNodes.Add(result.ToXml());

            var name = DateTime.UtcNow.ToString("yyyyMMdd-HHmmss-fff", CultureInfo.InvariantCulture) + ".xml";
            OwnFiles.Replace(XmlFolder, name, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n" + run.OuterXml);
            foreach (
                var old in Directory.GetFiles(XmlFolder, "*.xml").OrderByDescending(path => path).Skip(KeptXmlFiles)
            )
                File.Delete(old);
            return $"{XmlFolder}/{name}";
        }
    }
}
#endif
