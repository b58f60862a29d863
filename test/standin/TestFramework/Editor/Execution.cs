using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using UnityEditor.TestTools.TestRunner.Api;
using UnityEngine;

namespace Standin.Testing
{
    /// <summary>Runs a tree of tests on the main thread. Each step of its enumerator is a tick.</summary>
    sealed class Execution
    {
        const int TestsInATick = 100;

        readonly TestFilter filter;
        int finished;

        public Execution(string filterXml) => filter = TestFilter.FromXml(filterXml);

        public bool StopRequested { get; set; }

        public static void Tell(Action<ICallbacks> news)
        {
            foreach (var callbacks in TestRunnerApi.Callbacks.ToArray())
            {
                try
                {
                    news(callbacks);
                }
                catch (Exception error)
                {
                    Debug.LogException(error);
                }
            }
        }

        public IEnumerable Run(Test root)
        {
            var result = root.MakeTestResult();
            Tell(callbacks => callbacks.RunStarted(new TestAdaptor(root)));
            foreach (var tick in Run(root, result, null, null))
                yield return tick;
            Tell(callbacks => callbacks.RunFinished(new TestResultAdaptor(result)));
        }

        /// <param name="parent">The result of a suite that keeps its tests from running.</param>
        IEnumerable Run(Test test, TestResult result, object fixture, TestResult parent)
        {
            Tell(callbacks => callbacks.TestStarted(new TestAdaptor(test)));
            result.StartTime = DateTime.UtcNow;
            var reason = (string)test.Properties.Get(PropertyNames.SkipReason);
            var barred = true;
            if (parent != null)
                result.SetResult(parent.ResultState.WithSite(FailureSite.Parent), $"OneTimeSetUp: {parent.Message}");
            else if (test.RunState == RunState.NotRunnable)
                result.SetResult(ResultState.NotRunnable, reason);
            else if (test.RunState == RunState.Ignored)
                result.SetResult(ResultState.Ignored, reason);
            else if (test.RunState == RunState.Explicit && !filter.IsExplicitMatch(test))
                result.SetResult(ResultState.Explicit, reason);
            else
                barred = false;
            var ticks =
                result is TestSuiteResult suite ? RunSuite(test, suite, fixture, barred)
                : barred ? Array.Empty<object>()
                : RunTest((TestMethod)test, result, fixture);
            foreach (var tick in ticks)
                yield return tick;
            result.EndTime = DateTime.UtcNow;
            result.Duration = (result.EndTime - result.StartTime).TotalSeconds;
            Tell(callbacks => callbacks.TestFinished(new TestResultAdaptor(result)));
            if (++finished % TestsInATick == 0)
                yield return null;
        }

        IEnumerable RunSuite(Test suite, TestSuiteResult result, object fixture, bool barred)
        {
            var owns = suite is TestFixture && !barred;
            if (owns)
                barred = !Attempt(result, FailureSite.SetUp, () =>
                {
                    if (!suite.TypeInfo.IsStaticClass)
                        fixture = suite.TypeInfo.Construct(suite.Arguments);
                    CallAll<OneTimeSetUpAttribute>(suite, fixture);
                });
            var children = new List<TestResult>();
            foreach (var child in suite.Tests.Cast<Test>().Where(child => !StopRequested && filter.Pass(child)))
            {
                children.Add(child.MakeTestResult());
                foreach (var tick in Run(child, children.Last(), fixture, barred ? result : null))
                    yield return tick;
            }
            children.ForEach(result.AddResult);
            if (owns)
                Attempt(result, FailureSite.TearDown, () => CallAll<OneTimeTearDownAttribute>(suite, fixture));
        }

        IEnumerable RunTest(TestMethod test, TestResult result, object fixture)
        {
            string logged = null;
            void Hear(string message, string stack, LogType type) =>
                logged ??= type is LogType.Log or LogType.Warning ? null : $"[{type}] {message}";
            Application.logMessageReceived += Hear;
            object returned = null;
            var going = Attempt(result, FailureSite.Test, () =>
            {
                CallAll<SetUpAttribute>(test, fixture);
                returned = test.Method.Invoke(fixture, test.Arguments);
            });
            var coroutines = new Stack<IEnumerator>(new[] { returned }.OfType<IEnumerator>());
            while (going && coroutines.Count > 0 && !StopRequested)
            {
                var moved = false;
                going = Attempt(result, FailureSite.Test, () => moved = coroutines.Peek().MoveNext());
                if (!moved)
                    coroutines.Pop();
                else if (coroutines.Peek().Current is IEnumerator nested)
                    coroutines.Push(nested);
                else
                    yield return null;
            }
            Application.logMessageReceived -= Hear;
            if (going && StopRequested)
                result.SetResult(ResultState.Cancelled, "The run was cancelled.");
            else if (going && logged != null)
                result.SetResult(ResultState.Failure, $"Unhandled log message: '{logged}'.");
            else if (going)
                result.SetResult(ResultState.Success);
            Attempt(result, FailureSite.TearDown, () => CallAll<TearDownAttribute>(test, fixture));
        }

        static void CallAll<T>(Test test, object fixture)
        {
            const BindingFlags any = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
            foreach (var method in test.TypeInfo.Type.GetMethods(any).Where(each => each.IsDefined(typeof(T))))
                Reflect.InvokeMethod(method, fixture);
        }

        static bool Attempt(TestResult result, FailureSite site, Action action)
        {
            new TestExecutionContext
            {
                CurrentTest = (Test)result.Test,
                CurrentResult = result,
            }.EstablishExecutionEnvironment();
            try
            {
                action();
                return true;
            }
            catch (Exception error)
            {
                if (site == FailureSite.TearDown)
                    result.RecordTearDownException(error);
                else if (site == FailureSite.SetUp)
                    result.RecordException(error, site);
                else
                    result.RecordException(error);
                return false;
            }
        }
    }
}
