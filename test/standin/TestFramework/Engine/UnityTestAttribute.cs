using System;
using NUnit.Framework;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using NUnit.Framework.Internal.Builders;

namespace UnityEngine.TestTools
{
    [AttributeUsage(AttributeTargets.Method)]
    public class UnityTestAttribute : NUnitAttribute, ISimpleTestBuilder, IImplyFixture
    {
        // NUnit refuses a test that returns something, unless a result is expected.
        TestMethod ISimpleTestBuilder.BuildFrom(IMethodInfo method, Test suite) =>
            new NUnitTestCaseBuilder().BuildTestMethod(
                method,
                suite,
                new TestCaseParameters { ExpectedResult = this, TestName = "{m}" }
            );
    }
}
