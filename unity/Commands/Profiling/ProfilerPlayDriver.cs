#nullable enable
using System;
using System.Collections;
using Sceneward.Compat;
using Sceneward.Protocol;
using UnityEditorInternal;

namespace Sceneward.Commands
{
    /// <summary>Records a play test's frames with the Profiler. It offers no step.</summary>
    internal sealed class ProfilerPlayDriver : PlayDriver
    {
        // Reading makes garbage, so it waits as long as it can. The shortest history has 300 frames (ProfilerUserSettings.cs).
        const int MostUnread = 200;

        IDisposable? ticks;
        FrameReader? reader;

        public override bool IsNeededBy(PlayTestRequest test) => test.Profile != null;

        public override bool Offers(PlayStep.KindOneofCase kind) => false;

        public override IEnumerable? Start(PlayStep step, StepOutcome outcome) => null;

        public override void Check(PlayTestRequest test)
        {
            ProfilerUse.RefuseIfAttachedToPlayer();
            ProfilerUse.RefuseIfInUse(test.Profile!);
        }

        public override void Begin(PlayTestRequest test) => ticks = EditorEvents.Update(() => Tick(test.Profile!));

        public override void End()
        {
            ticks?.Dispose();
            if (reader == null)
                return;
            ProfilerDriver.enabled = false;
            reader.Read();
            PlayTestRun.Current!.Reply.Profile = reader.Reply;
        }

        public override void Finish() => ProfilerUse.GiveBack();

        /// <summary>It runs outside the player loop, so its own time is in no frame's figure.</summary>
        void Tick(ProfileRequest request)
        {
            // Recording starts with the first step, and so leaves out the loading of the scene.
            if (reader == null && PlayTestRun.Current!.Reply.Steps.Count > 0)
            {
                ProfilerUse.Borrow();
                reader = new FrameReader(request);
                ProfilerDriver.enabled = true;
            }
            if (reader?.Unread > MostUnread)
                reader.Read();
        }
    }
}
