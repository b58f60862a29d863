#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// While an animation is previewed or recorded, what Undo records becomes a key in a person's clip, or is dropped when
    /// the preview ends (AnimationWindowControl.cs). Reverting an override opens a dialog (PrefabUtility.cs).
    /// </summary>
    internal static class AnimationGuard
    {
        public static void Refuse()
        {
            if (AnimationMode.InAnimationMode())
                throw Refusals.Refuse(Codes.NotInThisMode, FailureReason.AnimationPreview);
        }
    }
}
