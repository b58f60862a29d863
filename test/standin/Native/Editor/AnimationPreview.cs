using System;
using System.Collections.Generic;

namespace Standin
{
    /// <summary>
    /// The Animation window's preview. It takes each property change that Undo records for a candidate key, and drops
    /// those when it ends.
    /// </summary>
    public static class AnimationPreview
    {
        static Stack<Action>? candidates;

        public static bool IsOn() => candidates != null;

        public static void Start() => candidates ??= new Stack<Action>();

        public static void Stop()
        {
            foreach (var drop in candidates ?? new Stack<Action>())
                drop();
            candidates = null;
        }

        internal static void AddCandidate(Action drop) => candidates?.Push(drop);
    }
}
