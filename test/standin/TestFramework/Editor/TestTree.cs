using System;
using System.Collections.Generic;
using System.Linq;
using System.Security;
using NUnit.Framework.Api;
using NUnit.Framework.Interfaces;
using NUnit.Framework.Internal;
using UnityEditor.TestTools.TestRunner.Api;

namespace Standin.Testing
{
    /// <summary>NUnit finds the tests, and NUnit's filters choose among them.</summary>
    static class TestTree
    {
        public static TestSuite Build(TestMode mode)
        {
            var root = new TestSuite("Project");
            var names = TestAssemblies.Names(editorOnly: mode == TestMode.EditMode);
            foreach (var assembly in AppDomain.CurrentDomain.GetAssemblies())
                if (
                    names.Contains(assembly.GetName().Name)
                    && new DefaultTestAssemblyBuilder().Build(assembly, new Dictionary<string, object>())
                        is Test { TestCaseCount: > 0 } tests
                )
                    root.Add(tests);
            return root;
        }

        public static string AssemblyOf(ITest test) => test.TypeInfo?.Assembly.GetName().Name ?? "";

        public static string[] CategoriesOf(ITest test)
        {
            var found = new List<string>();
            for (var each = test; each != null; each = each.Parent)
                found.AddRange(each.Properties[PropertyNames.Category].Cast<string>());
            return found.Count == 0 && !test.IsSuite ? new[] { "Uncategorized" } : found.Distinct().ToArray();
        }

        /// <summary>As NUnit's XML, which can be kept across a reload. An assembly is matched by its file's name.</summary>
        public static string Describe(Filter filter) =>
            "<filter>"
            + AnyOf(filter.testNames, value => $"<test>{value}</test>")
            + AnyOf(filter.groupNames, value => $"<test re='1'>{value}</test>")
            + AnyOf(filter.assemblyNames, value => $"<name re='1'>(?i)^{value}\\.dll$</name>")
            + AnyOf(filter.categoryNames, value => $"<cat re='1'>{value}</cat>")
            + "</filter>";

        static string AnyOf(string[] values, Func<string, string> element)
        {
            var byKind = (values ?? Array.Empty<string>()).ToLookup(
                value => value.StartsWith("!"),
                value => element(SecurityElement.Escape(value.TrimStart('!')))
            );
            return (byKind[false].Any() ? $"<or>{string.Concat(byKind[false])}</or>" : "")
                + string.Concat(byKind[true].Select(excluded => $"<not>{excluded}</not>"));
        }
    }
}
