#nullable enable
using System.Collections.Generic;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>One command, from its arrival to its reply.</summary>
    internal sealed class WorkItem
    {
        public WorkItem(Command command, Request request)
        {
            Command = command;
            Request = request;
            ChangeId = command.IsChange ? request.Change?.Id : null;
        }

        public Command Command { get; }
        public Request Request { get; }

        /// <summary>Null for a read.</summary>
        public string? ChangeId { get; }

        /// <summary>The calls that get the reply. Queued work has at least one, and the first is its owner.</summary>
        public List<(Connection Client, uint Call)> Waiters { get; } = new();

        public long StartBy { get; set; } = long.MaxValue;
        public long StartedAt { get; set; }
        public Job? Job { get; set; }

        /// <summary>What its job saved in the last domain.</summary>
        public byte[]? SavedJob { get; set; }
        public string Progress { get; set; } = "";

        /// <summary>The name of the client that sent it. Empty for a job that began in an earlier domain.</summary>
        public string Sender { get; set; } = "";

        /// <summary>Set from a socket thread.</summary>
        public volatile bool CancelRequested;
    }
}
