#nullable enable
using System;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEditorInternal;
using UnityEngine;

namespace Sceneward.Commands
{
    internal enum Origin
    {
        /// <summary>A change of ours, or what Unity and the project's scripts did in answer to it.</summary>
        Ours,

        /// <summary>Nobody has been at the Editor since our last change, but a bake that a person began may have ended.</summary>
        Unattended,
        Person,
    }

    /// <summary>
    /// Tells who can have made a change that is noticed now. Unity never says, so this goes by the time since our last
    /// step, and by two signs of a person: the Editor has the focus, or a click or a key has started a new Undo group.
    /// </summary>
    internal sealed class ChangeOrigin
    {
        // Unity publishes changes once a frame, ours and a person's alike.
        const int TicksUntilPublished = 2;

        // Layouts and scripts answer at a later repaint. With nobody there, it is safe to wait for them.
        const int TicksUntilSettled = 10;
        const string OwnTicksKey = "OwnTicksLeft";
        const string AloneKey = "NobodyAtEditor";

        int ownTicksLeft = (int)Session.GetNumber(OwnTicksKey);
        bool isAttended = Session.GetNumber(AloneKey) == 0 && !Application.isBatchMode;
        int group = Undo.GetCurrentGroup();
        bool inputSinceTick;
        bool hadInput;
        string? undisturbedChange;

        public ChangeOrigin()
        {
            // What we changed just before a reload may be published only after it.
            Lifetime.BeforeReload(() =>
            {
                LookForPerson();
                Session.SetNumber(OwnTicksKey, (ulong)ownTicksLeft);
                Session.SetNumber(AloneKey, isAttended ? 0ul : 1ul);
            });
            EditorEvents.PlayModeStateChanged(state =>
            {
                LookForPerson();
                IsSwitchingMode = state is PlayModeStateChange.ExitingEditMode or PlayModeStateChange.ExitingPlayMode;
            });
        }

        public bool IsInStep { get; private set; }

        /// <summary>Unity is swapping the scenes for play mode, which edits nothing and takes no click.</summary>
        public bool IsSwitchingMode { get; private set; }

        static bool HasFocus => !Application.isBatchMode && InternalEditorUtility.isApplicationActive;

        public Origin Now()
        {
            LookForPerson();
            return IsInStep || ownTicksLeft > 0 ? Origin.Ours
                : isAttended ? Origin.Person
                : Origin.Unattended;
        }

        /// <summary>Call it at each tick, after the changes since the last have been looked at.</summary>
        public void Tick()
        {
            // A switch can be called off, and no event tells of that.
            IsSwitchingMode = false;
            ownTicksLeft = Math.Max(0, ownTicksLeft - 1);
            hadInput = inputSinceTick;
            inputSinceTick = false;
        }

        public void BeginStep(WorkItem work, bool isFirst)
        {
            LookForPerson();
            IsInStep = true;
            if (isFirst)
                undisturbedChange = work.ChangeId;
        }

        public void EndStep(WorkItem work, bool isLast)
        {
            IsInStep = false;
            group = Undo.GetCurrentGroup();
            // What a person did just now may not be published yet.
            if (hadInput || inputSinceTick)
                return;
            isAttended = HasFocus;
            // A job takes a step at each tick, and must not claim the drag that a person began in the meantime.
            if (!isAttended)
                ownTicksLeft = TicksUntilSettled;
            else if (isLast || (work.Command.MayEdit && undisturbedChange == work.ChangeId))
                ownTicksLeft = TicksUntilPublished;
        }

        void LookForPerson()
        {
            if (IsInStep)
                return;
            var now = Undo.GetCurrentGroup();
            if (now != group && !IsSwitchingMode)
                (isAttended, inputSinceTick, ownTicksLeft, undisturbedChange) = (true, true, 0, null);
            else if (!isAttended && HasFocus)
                (isAttended, ownTicksLeft) = (true, Math.Min(ownTicksLeft, TicksUntilPublished));
            group = now;
        }
    }
}
