#nullable enable
using System;
using System.Collections.Generic;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>The failure codes that the Editor gives. All are listed in src/common/errors.ts.</summary>
    internal static class Codes
    {
        public const string AlreadyExists = "ALREADY_EXISTS";
        public const string Ambiguous = "AMBIGUOUS";
        public const string AssetNotFound = "ASSET_NOT_FOUND";
        public const string Cancelled = "CANCELLED";
        public const string CodeFailed = "CODE_FAILED";
        public const string CompileFailed = "COMPILE_FAILED";
        public const string Denied = "DENIED";
        public const string EditorError = "EDITOR_ERROR";
        public const string InvalidArgument = "INVALID_ARGUMENT";
        public const string LimitExceeded = "LIMIT_EXCEEDED";
        public const string NotInThisMode = "NOT_IN_THIS_MODE";
        public const string NotRun = "NOT_RUN";
        public const string ObjectNotFound = "OBJECT_NOT_FOUND";
        public const string OutcomeUnknown = "OUTCOME_UNKNOWN";
        public const string ProjectBusy = "PROJECT_BUSY";
        public const string PropertyNotFound = "PROPERTY_NOT_FOUND";
        public const string SceneChangedOnDisk = "SCENE_CHANGED_ON_DISK";
        public const string SceneNotOpen = "SCENE_NOT_OPEN";
        public const string StaleId = "STALE_ID";
        public const string Timeout = "TIMEOUT";
        public const string TypeNotFound = "TYPE_NOT_FOUND";
        public const string UnknownTool = "UNKNOWN_TOOL";
        public const string UnsavedWork = "UNSAVED_WORK";
        public const string Unsupported = "UNSUPPORTED";
        public const string WriteFailed = "WRITE_FAILED";

        public static Reply Fail(string code, string message) =>
            new Reply
            {
                Failure = new Failure { Code = code, Message = message },
            };
    }

    /// <summary>Ends a command with a failure that has its own code. Any other exception is EDITOR_ERROR.</summary>
    internal sealed class CommandException : Exception
    {
        public CommandException(string code, string message, IEnumerable<string>? candidates = null)
            : base(message)
        {
            Reply = Codes.Fail(code, message);
            if (candidates != null)
                Reply.Failure!.Candidates.AddRange(candidates);
        }

        public Reply Reply { get; }

        /// <summary>Adds a reason and its fields, which the server can act on without reading the message.</summary>
        public CommandException Because(FailureReason reason, params (string Name, string Value)[] fields)
        {
            Reply.Failure!.Reason = reason;
            foreach (var (name, value) in fields)
                Reply.Failure.Fields[name] = value;
            return this;
        }
    }
}
