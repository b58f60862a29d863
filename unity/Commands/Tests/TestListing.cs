#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>
    /// Counts what a selection matches, by the runner's rules (RuntimeTestRunnerFilter.cs, 1.1.33 and 1.4.6), so that
    /// a mistyped one fails before anything is saved or played. The runner itself still chooses what runs.
    /// </summary>
    internal sealed class TestListing
    {
        const int ListTimeout = 120_000;
        const int MaxNames = 50_000;
        static readonly TimeSpan patternTime = TimeSpan.FromSeconds(1);

        readonly TestSelection selection;
        readonly Dictionary<string, Regex> patterns = new();
        readonly long askedAt = Clock.Now;
        List<KnownTest>? tests;

        public TestListing(TestSelection selection)
        {
            this.selection = selection;
            foreach (var pattern in selection.Patterns.Select(WithoutNegation))
                patterns[pattern] = Parse(pattern);
            TestRunners.Require().List(selection.PlayMode, found => tests = found);
        }

        /// <summary>Null until the framework has answered.</summary>
        public ListTestsReply? Poll()
        {
            if (tests == null)
                return Clock.Now - askedAt < ListTimeout
                    ? null
                    : throw new CommandException(Codes.EditorError, "The test framework did not list its tests.");
            var reply = new ListTestsReply { Matching = (uint)tests.Count(Matches) };
            reply.Names.AddRange(tests.SelectMany(test => test.Names).Distinct().Take(MaxNames));
            reply.Assemblies.AddRange(tests.Select(test => test.Assembly).Distinct());
            reply.Categories.AddRange(tests.SelectMany(test => test.Categories).Distinct());
            return reply;
        }

        public static string WithoutNegation(string entry) => Excludes(entry) ? entry.Substring(1) : entry;

        public static bool Excludes(string entry) => entry.StartsWith("!", StringComparison.Ordinal);

        bool Matches(KnownTest test) =>
            Allows(selection.Names, test.Names.Contains)
            && Allows(selection.Patterns, pattern => test.Names.Any(name => IsMatch(pattern, name)))
            && Allows(selection.Assemblies, name => name.Equals(test.Assembly, StringComparison.OrdinalIgnoreCase))
            && Allows(selection.Categories, test.Categories.Contains);

        static bool Allows(List<string> entries, Func<string, bool> matches) =>
            !entries.Any(entry => Excludes(entry) && matches(WithoutNegation(entry)))
            && (entries.All(Excludes) || entries.Any(entry => !Excludes(entry) && matches(entry)));

        bool IsMatch(string pattern, string name)
        {
            try
            {
                return patterns[pattern].IsMatch(name);
            }
            catch (RegexMatchTimeoutException)
            {
                throw new CommandException(Codes.InvalidArgument, $"The regex {pattern} takes too long on {name}.");
            }
        }

        static Regex Parse(string pattern)
        {
            try
            {
                return new Regex(pattern, RegexOptions.None, patternTime);
            }
            catch (ArgumentException error)
            {
                throw new CommandException(Codes.InvalidArgument, $"The regex is not valid: {error.Message}");
            }
        }
    }
}
