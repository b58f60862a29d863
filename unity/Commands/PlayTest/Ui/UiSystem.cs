#nullable enable
using System.Collections;
using System.Collections.Generic;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>uGUI or UI Toolkit. Each is in an assembly that compiles only where the project has it.</summary>
    internal abstract class UiSystem
    {
        /// <summary>In the order of the hierarchy, with the hidden ones.</summary>
        public abstract IEnumerable<UiTarget> Elements();

        /// <summary>The path of what takes the pointer here before UI of that sorting order does, or null.</summary>
        public abstract string? CoverAt(Vector2 point, float order);
    }

    internal enum UiUse
    {
        Click,
        Drag,

        /// <summary>A drag ends on it. A game may tell that by the position alone.</summary>
        Drop,
        Type,
    }

    /// <summary>An element. Points are in pixels from the bottom left of the Game view.</summary>
    internal abstract class UiTarget
    {
        public abstract string Name { get; }
        public abstract string Path { get; }
        public abstract float SortingOrder { get; }

        /// <summary>Like the two methods after it, it returns the failure that says why, or null.</summary>
        public abstract CommandException? WhyHidden();

        public abstract CommandException? WhyUnusable(UiUse use);

        public abstract CommandException? WhyNotHit(Vector2 point, UiUse use);

        /// <param name="share">From (0, 0) at one corner to (1, 1) at the other.</param>
        public abstract Vector2 PointAt(Vector2 share);

        public abstract UiPointer Press(Vector2 point);

        /// <summary>Replaces the text of a field that has just been clicked. It yields as a step does.</summary>
        public abstract IEnumerable Type(TypeStep step);

        /// <summary>Only for a field that can be typed into.</summary>
        public abstract string Text { get; }

        public CommandException Obstacle(FailureReason reason, string by = "") =>
            Refusals.Refuse(Codes.NotRun, reason, ("name", Path), ("by", by));
    }

    /// <summary>A left mouse button that is down.</summary>
    internal abstract class UiPointer
    {
        public abstract void Move(Vector2 point);

        /// <summary>False if the element could take a click or a drag, but the press became neither.</summary>
        public abstract bool Release(Vector2 point);
    }
}
