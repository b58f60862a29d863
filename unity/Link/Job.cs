#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>A command that lasts for more than one tick. Every member is called on the main thread.</summary>
    internal abstract class Job
    {
        /// <summary>Whenever this changes, those who wait for the job are told.</summary>
        public string Progress { get; protected set; } = "";

        /// <summary>Called once a tick until it returns a reply or throws. Make changes here, not in a constructor.</summary>
        public abstract Reply? Step();

        /// <summary>A client has asked it to end early. A job that can do so fails with CANCELLED.</summary>
        public bool CancelRequested { get; set; }

        /// <summary>The state that the command's method gets in the next domain. With null, a reload ends the job.</summary>
        public virtual byte[]? Save() => null;

        /// <summary>Called once: after the last step, when nobody waits for a read any more, or before a reload.</summary>
        public virtual void Release() { }
    }
}
