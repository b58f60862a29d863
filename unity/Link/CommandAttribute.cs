#nullable enable
using System;

namespace Sceneward.Link
{
    internal enum CommandKind
    {
        /// <summary>Changes nothing, so it may be sent again.</summary>
        Read,

        /// <summary>Runs at most once, and edits no objects. An edit that appears while it runs is a person's.</summary>
        Change,

        /// <summary>Runs at most once, and may edit objects. The edits and saves made while it runs count as its own.</summary>
        Edit,
    }

    /// <summary>
    /// Declares a static method as a command of ipc.proto. The method takes the command's request message, and returns
    /// its result message or a <see cref="Job"/>. If the job can go on after a reload, the method also takes a
    /// byte[]?, which is null at first and then what <see cref="Job.Save"/> returned.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class CommandAttribute : Attribute
    {
        /// <param name="field">The command's property in Request and Reply, such as nameof(Request.Compile).</param>
        /// <param name="feature">The group of commands that a user switches on and off together.</param>
        public CommandAttribute(string field, string feature, CommandKind kind) =>
            (Field, Feature, Kind) = (field, feature, kind);

        public string Field { get; }
        public string Feature { get; }
        public CommandKind Kind { get; }

        /// <summary>Whether a change to the set of open scenes is recorded as an effect, for a revert to take back.</summary>
        public bool RecordsOpenScenes { get; set; } = true;

        /// <summary>Whether this change may start during a test run, a build or a change of packages.</summary>
        public bool RunsBesideExclusiveJob { get; set; }
    }
}
