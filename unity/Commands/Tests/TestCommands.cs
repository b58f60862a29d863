#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    internal static class TestCommands
    {
        /// <summary>Set by the assembly Sceneward.Editor.TestFramework, in a project that has the framework.</summary>
        public static ITestRunner? Runner { get; set; }

        public static void Register(CommandTable table, Services services)
        {
            table.Hooks.Add(new SoleJob.Guard());
            table.ChangeJob(
                Key.RunTests,
                "tests",
                request => new TestRunJob(services, request.RunTests!),
                saved => new TestRunJob(services, saved)
            );
            table.ReadJob(Key.ListTests, "tests", request => new ListJob(request.ListTests!));
        }

        public static ITestRunner RequireRunner() =>
            Runner
            ?? throw new CommandException(
                Codes.Unsupported,
                "This project lacks Unity's test framework, the package com.unity.test-framework."
            );

        sealed class ListJob : Job
        {
            readonly ListTestsRequest request;
            TestListing? listing;

            public ListJob(ListTestsRequest request) => this.request = request;

            public override Reply? Step()
            {
                var selection = request.Selection ?? new TestSelection();
                if ((listing ??= new TestListing(selection)).Poll() is not { } reply)
                    return null;
                if (request.Check)
                {
                    reply.ToSettle.AddRange(TestRunJob.Admit(selection, request.Unsaved).Preview());
                    reply.Names.Clear();
                }
                return new Reply { ListTests = reply };
            }
        }
    }
}
