#nullable disable
using System;
using Standin;

namespace UnityEditor
{
    public class AnimationMode
    {
        public static bool InAnimationMode() => Native.Get(AnimationPreview.IsOn);

        public static void StartAnimationMode() => Native.Do(AnimationPreview.Start);

        public static void StopAnimationMode() => Native.Do(AnimationPreview.Stop);

        /// <summary>During a preview, Unity applies and reverts no override. A person gets a dialog, and a script an error.</summary>
        internal static bool BlocksOverrides(InteractionMode action)
        {
            if (!InAnimationMode())
                return false;
            if (action == InteractionMode.AutomatedAction)
                throw new InvalidOperationException("Overrides can't be applied or reverted in Animation Mode.");
            Native.Get(Modal.Show, "Animation Mode is on");
            return true;
        }
    }
}
