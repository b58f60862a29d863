#nullable enable
using System.Collections;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>
    /// Offers some kinds of step to a play test. Each test makes one of every class that derives from this, in any
    /// assembly, so what needs an optional package plugs in by being compiled.
    /// </summary>
    internal abstract class PlayDriver
    {
        /// <summary>A test with a step that no driver offers is refused before play mode is entered.</summary>
        public abstract bool Offers(PlayStep.KindOneofCase kind);

        /// <summary>Called in play mode before the first step, if the test has a step that this driver offers.</summary>
        public virtual void Begin(PlayTestRequest test) { }

        /// <summary>
        /// Returns the step as an iterator, or null to leave it to another driver. It runs inside the player loop, at
        /// the end of a frame, and each "yield return null" lets the game run one frame. It fails the test by throwing
        /// a CommandException. If the test ends early, the iterator is disposed, so its "finally" blocks run.
        /// </summary>
        public abstract IEnumerable? Start(PlayStep step, StepOutcome outcome);

        /// <summary>Lets go of everything and puts every setting back. It follows Begin, however the test ends.</summary>
        public virtual void End() { }
    }
}
