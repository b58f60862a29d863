#nullable enable
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>What the link needs from Unity, so that the link itself uses no Unity type.</summary>
    internal interface IEditor
    {
        /// <summary>False while Unity compiles, imports or changes play mode. Main thread only.</summary>
        bool ChangesMayRun { get; }

        /// <summary>
        /// The activity, play state, compile result and scenes, or null if they are as last returned. Main thread only.
        /// It is called at every tick, and must then be very cheap unless <paramref name="thorough"/>.
        /// </summary>
        EditorState? Observe(bool thorough);

        /// <summary>Asks for a tick soon. Called from a background thread.</summary>
        void Wake();

        /// <summary>Shows the user a line in the Console. Any thread may call this.</summary>
        void Warn(string line);
    }
}
