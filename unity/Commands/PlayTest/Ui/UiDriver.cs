#nullable enable
using System.Collections;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;
using Kind = Sceneward.Protocol.PlayStep.KindOneofCase;

namespace Sceneward.Commands
{
    /// <summary>Clicks, drags and types by sending the UI its events, so it needs no input device and no focus.</summary>
    internal sealed class UiDriver : PlayDriver
    {
        /// <summary>UI that has just appeared takes the pointer only once it has been laid out and drawn.</summary>
        const int SettlingFrames = 2;

        static readonly Vector2 nowhere = new(-1e5f, -1e5f);

        readonly UiFinder finder = new();

        public override bool Offers(Kind kind) => kind is Kind.Click or Kind.Drag or Kind.Type && finder.HasSystems;

        public override IEnumerable Start(PlayStep step, StepOutcome outcome)
        {
            Gesture? gesture;
            for (var waited = 0; (gesture = TryAim(step, mayWait: waited < SettlingFrames)) == null; waited++)
                yield return null;
            var (target, from, to) = (gesture.Target, gesture.From, gesture.To);
            var pointer = target.Press(from);
            var isOver = false;
            bool counted;
            try
            {
                yield return null;
                for (var frame = 1; frame <= step.Drag?.Frames; frame++)
                {
                    pointer.Move(from + (to - from) * ((float)frame / step.Drag.Frames));
                    yield return null;
                }
                isOver = true;
            }
            finally
            {
                // A test that ends in the middle lets go where nothing gets a click or a drop.
                counted = pointer.Release(isOver ? to : nowhere);
            }
            if (step.Type != null)
            {
                foreach (var frame in target.Type(step.Type))
                    yield return frame;
                outcome.Delivered.Add($"typed into {gesture.Path}, which holds \"{target.Text}\"");
            }
            else if (!counted)
                outcome.Delivered.Add($"pressed {gesture.Path}, which got no {(step.Drag == null ? "click" : "drag")}");
            else
                outcome.Delivered.Add($"{(step.Drag == null ? "clicked" : "dragged")} {gesture.Path}");
        }

        Gesture? TryAim(PlayStep step, bool mayWait)
        {
            try
            {
                var (target, from) =
                    step.Click != null ? finder.Reach(step.Click.Element!, UiUse.Click)
                    : step.Drag != null ? finder.Reach(step.Drag.Element!, UiUse.Drag)
                    : finder.Reach(step.Type!.Element!, UiUse.Type);
                var to = step.Drag?.Onto is { } onto
                    ? finder.Reach(onto, UiUse.Drop).Point
                    : step.Drag?.Point?.ToPixels();
                return new Gesture(target, from, to ?? from);
            }
            catch (CommandException) when (mayWait)
            {
                return null;
            }
        }

        sealed class Gesture
        {
            public Gesture(UiTarget target, Vector2 from, Vector2 to) =>
                (Target, Path, From, To) = (target, target.Path, from, to);

            public UiTarget Target { get; }

            /// <summary>Taken beforehand, since a click may destroy what it clicks.</summary>
            public string Path { get; }
            public Vector2 From { get; }
            public Vector2 To { get; }
        }
    }
}
