#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static System.StringComparison;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    /// <summary>Finds an element by its name, and a point at which a person's pointer would reach it.</summary>
    internal sealed class UiFinder
    {
        /// <summary>The middle comes first. The others are for an element that is partly covered or clipped.</summary>
        static readonly float[] shares = { 0.5f, 0.1f, 0.9f };

        readonly List<UiSystem> systems = TypeCache
            .GetTypesDerivedFrom<UiSystem>()
            .OrderBy(type => type.FullName, StringComparer.Ordinal)
            .Select(type => (UiSystem)Activator.CreateInstance(type)!)
            .ToList();

        public bool HasSystems => systems.Count > 0;

        public (UiTarget Target, Vector2 Point) Reach(UiElement wanted, UiUse use)
        {
            var (system, target) = Find(wanted);
            if ((target.WhyHidden() ?? (use == UiUse.Drop ? null : WhyUnusable(target, use))) is { } failure)
                throw failure;
            CommandException? first = null;
            foreach (var point in shares.SelectMany(y => shares.Select(x => target.PointAt(new Vector2(x, y)))))
            {
                var obstacle = WhyNotHit(system, target, point, use);
                if (obstacle == null)
                    return (target, point);
                first ??= obstacle;
            }
            throw first!;
        }

        static CommandException? WhyUnusable(UiTarget target, UiUse use) =>
            target.WhyUnusable(use)
            ?? (Cursor.lockState == CursorLockMode.Locked ? target.Obstacle(UiCursorLocked) : null);

        CommandException? WhyNotHit(UiSystem own, UiTarget target, Vector2 point, UiUse use)
        {
            if (!new Rect(0, 0, Screen.width, Screen.height).Contains(point))
                return target.Obstacle(UiOffScreen);
            var covers = systems.Where(one => one != own).Select(one => one.CoverAt(point, target.SortingOrder));
            return covers.FirstOrDefault(one => one != null) is { } cover
                ? target.Obstacle(UiCovered, cover)
                : target.WhyNotHit(point, use);
        }

        (UiSystem, UiTarget) Find(UiElement wanted)
        {
            var all = systems.SelectMany(system => system.Elements().Select(target => (system, target))).ToList();
            List<(UiSystem, UiTarget Target)> Named(string path)
            {
                var alike = all.FindAll(one => path.EndsWith(one.target.Name, Ordinal));
                var exact = alike.FindAll(one => one.target.Path == path);
                return exact.Count > 0 ? exact : alike.FindAll(one => one.target.Path.EndsWith("/" + path, Ordinal));
            }
            var text = string.Join("/", wanted.Path);
            var named = Named(text);
            var isIndexed = named.Count == 0 && wanted.HasIndex;
            if (isIndexed)
                named = Named(wanted.BeforeIndex);
            // Menus that are closed often have buttons of the same names as the one that is open.
            var shown = named.FindAll(one => one.Target.WhyHidden() == null);
            var chosen =
                isIndexed ? shown.Skip((int)wanted.Index).Take(1)
                : shown.Count > 0 ? shown
                : named.Take(1);
            if (chosen.Count() > 1)
                throw Refusals
                    .Refuse(Codes.Ambiguous, SeveralUiElements, ("name", text), ("count", $"{shown.Count}"))
                    .Offering(shown.Select(one => one.Target.Path).Distinct());
            if (chosen.Any())
                return chosen.First();
            var usable = all.Select(one => one.target)
                .Where(one => (one.WhyHidden() ?? one.WhyUnusable(UiUse.Click)) == null);
            throw Refusals
                .Refuse(Codes.ObjectNotFound, NoSuchUiElement, ("name", text))
                .Offering(usable.Select(one => one.Path));
        }
    }
}
