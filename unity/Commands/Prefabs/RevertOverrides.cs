#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Sceneward.Commands
{
    internal sealed class RevertOverrides : ObjectEdit
    {
        readonly Overrides overrides;

        public RevertOverrides(EditSite site, SceneEdit wanted)
            : base(site)
        {
            overrides = new Overrides(site, wanted.Targets[0], wanted.Property);
            Subject = overrides.Root;
            (Result.Prefab, ChangesNothing) = (overrides.Prefab, overrides.Found.Count == 0);
            Result.Overrides.AddRange(overrides.Found.Select(one => one.Listed));
        }

        public override void Apply(InverseLog log)
        {
            foreach (var one in overrides.Found.Where(one => one.Listed.Kind == "property"))
            {
                using var serialized = new SerializedObject(one.Subject);
                log.Write(one.Subject, new[] { one.Listed.Property.Split('.')[0] }, () =>
                    PrefabUtility.RevertPropertyOverride(
                        serialized.FindProperty(one.Listed.Property),
                        InteractionMode.UserAction
                    )
                );
            }
            DeleteObjects.Destroy(
                overrides.Found.Where(one => one.Listed.Kind == "added").Select(one => one.Subject),
                log
            );
            var removed = overrides.Found.FindAll(one => one.Listed.Kind == "removed");
            while (removed.Find(one => !removed.Exists(other => Requires(one, other))) is { } next)
            {
                removed.Remove(next);
                var holder = (GameObject)next.Subject;
                var before = Held(holder);
                next.Unitys!.Revert(InteractionMode.UserAction);
                foreach (var back in Held(holder).Except(before))
                    log.Made(back);
            }
            // Where Unity declines, it says so only to a person.
            foreach (var listed in overrides.Found.Where(Stays).Select(one => one.Listed))
            {
                Result.Overrides.Remove(listed);
                Result.Warnings.Add(
                    Refusals.Warning(
                        FailureReason.OverrideStays,
                        ("override", $"{listed.Target} {listed.Property}".TrimEnd())
                    )
                );
            }
        }

        // Unity opens a dialog if a component is to come back before one of exactly a type that it requires.
        static bool Requires(Difference one, Difference other) =>
            one != other
            && one.Subject == other.Subject
            && one.Unitys is RemovedComponent own
            && other.Unitys is RemovedComponent needed
            && own.assetComponent.GetType()
                .GetCustomAttributes(typeof(RequireComponent), true)
                .Cast<RequireComponent>()
                .SelectMany(needs => new[] { needs.m_Type0, needs.m_Type1, needs.m_Type2 })
                .Contains(needed.assetComponent.GetType());

        bool Stays(Difference one)
        {
            switch (one.Unitys)
            {
                case RemovedComponent part:
                    return PrefabUtility
                        .GetRemovedComponents(overrides.Root)
                        .Exists(still => still.assetComponent == part.assetComponent);
                case RemovedGameObject child:
                    return PrefabUtility
                        .GetRemovedGameObjects(overrides.Root)
                        .Exists(still => still.assetGameObject == child.assetGameObject);
                case null:
                    using (var serialized = new SerializedObject(one.Subject))
                        return serialized.FindProperty(one.Listed.Property) is { } property
                            && Overrides.IsOverridden(property);
                default:
                    return one.Subject != null;
            }
        }

        static List<Object> Held(GameObject holder) =>
            References
                .WithComponents(holder)
                .Concat(holder.transform.Cast<Transform>().Select(child => child.gameObject))
                .ToList();
    }
}
