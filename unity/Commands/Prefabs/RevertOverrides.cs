#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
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
            foreach (var one in overrides.Found.Where(one => one.Listed.Kind == "removed"))
            {
                var holder = (GameObject)one.Subject;
                var before = Held(holder);
                one.Unitys!.Revert(InteractionMode.UserAction);
                foreach (var back in Held(holder).Except(before))
                    log.Made(back);
            }
        }

        static List<Object> Held(GameObject holder) =>
            References
                .WithComponents(holder)
                .Concat(holder.transform.Cast<Transform>().Select(child => child.gameObject))
                .ToList();
    }
}
