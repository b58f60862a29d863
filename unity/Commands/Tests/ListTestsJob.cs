#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>Lists the tests. For a dry run it checks instead whether a run could start, and what it would save.</summary>
    internal sealed class ListTestsJob : Job
    {
        readonly ListTestsRequest request;
        TestListing? listing;

        ListTestsJob(ListTestsRequest request) => this.request = request;

        [Command(nameof(Request.ListTests), "tests", CommandKind.Read)]
        static Job Start(ListTestsRequest request) => new ListTestsJob(request);

        public override Reply? Step()
        {
            var selection = request.Selection ?? new TestSelection();
            if ((listing ??= new TestListing(selection)).Poll() is not { } reply)
                return null;
            if (request.Check)
            {
                reply.ToSettle.AddRange(TestRunJob.CheckCanStart(selection, request.Unsaved).Preview());
                reply.Names.Clear();
            }
            return new Reply { ListTests = reply };
        }
    }
}
