#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>Failures that have a reason and fields. The server words them, in src/scene/refusals.ts.</summary>
    internal static class Refusals
    {
        const int MaxCandidates = 50;

        public static CommandException Refuse(string code, FailureReason reason, params (string, string)[] fields) =>
            new CommandException(code, reason.ToString()).Because(reason, fields);

        public static CommandException Invalid(FailureReason reason, params (string, string)[] fields) =>
            Refuse(Codes.InvalidArgument, reason, fields);

        /// <summary>For an edit that is made all the same.</summary>
        public static Failure Warning(FailureReason reason, params (string, string)[] fields) =>
            Invalid(reason, fields).Reply.Failure!;

        public static CommandException Offering(this CommandException refusal, IEnumerable<string> candidates)
        {
            refusal.Reply.Failure!.Candidates.AddRange(candidates.Take(MaxCandidates));
            return refusal;
        }
    }
}
