#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// Offers some kinds of step to a play test. Each test makes one of every class that derives from this, in any
    /// assembly, so what needs an optional package plugs in by being compiled.
    /// </summary>
    internal abstract class PlayDriver
    {
        public static List<PlayDriver> For(PlayTestRequest test) =>
            TypeCache
                .GetTypesDerivedFrom<PlayDriver>()
                .Where(type => !type.IsAbstract)
                .OrderBy(type => type.FullName, StringComparer.Ordinal)
                .Select(type => (PlayDriver)Activator.CreateInstance(type, nonPublic: true)!)
                .Where(driver => driver.IsNeededBy(test))
                .ToList();

        public virtual bool IsNeededBy(PlayTestRequest test) => test.Steps.Any(step => Offers(step.KindCase));

        /// <summary>A test with a step that no driver offers is refused before play mode is entered.</summary>
        public abstract bool Offers(PlayStep.KindOneofCase kind);

        /// <summary>Called before play mode is entered. It refuses the test by throwing a CommandException.</summary>
        public virtual void Check(PlayTestRequest test) { }

        /// <summary>Called before the first step. If the test starts the game, that is before its scene is loaded.</summary>
        public virtual void Begin(PlayTestRequest test) { }

        /// <summary>
        /// Returns the step as an iterator, or null to leave it to another driver. It runs inside the player loop, at
        /// the end of a frame, and each "yield return null" lets the game run one frame. It fails the test by throwing
        /// a CommandException. If the test ends early, the iterator is disposed, so its "finally" blocks run.
        /// </summary>
        public abstract IEnumerable? Start(PlayStep step, StepOutcome outcome);

        /// <summary>Called after the steps if the game goes on, which then runs two more frames to see the release.</summary>
        public virtual void LetGo() { }

        /// <summary>Lets go of everything and puts every setting back. It follows Begin, however the test ends.</summary>
        public virtual void End() { }

        /// <summary>Called once the mode is back, perhaps in a later domain than Begin.</summary>
        public virtual void Finish() { }
    }
}
