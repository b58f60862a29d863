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

        public RevertOverrides(EditSite site, string target, OverrideChoice choice)
            : base(site)
        {
            overrides = new Overrides(site, target, choice.Property);
            Subject = overrides.Root;
            Changes.AddRange(overrides.Found.Select(one => $"Revert {one}"));
            if (!Place.IsPrefab && overrides.Found.Exists(one => one.Kind == "added"))
                Unchecked = DeleteObjects.OnlyByUndo;
        }

        public override void Apply(InverseLog log)
        {
            foreach (var one in overrides.Found.Where(one => one.Kind == "property"))
            {
                using var serialized = new SerializedObject(one.Subject);
                log.Write(one.Subject, new[] { one.Property.Split('.')[0] }, () =>
                    PrefabUtility.RevertPropertyOverride(
                        serialized.FindProperty(one.Property),
                        InteractionMode.UserAction
                    )
                );
            }
            DeleteObjects.Destroy(overrides.Found.Where(one => one.Kind == "added").Select(one => one.Subject), log);
            foreach (var one in overrides.Found.Where(one => one.Kind == "removed"))
            {
                var holder = (GameObject)one.Subject;
                var before = Held(holder);
                one.Unitys!.Revert(InteractionMode.UserAction);
                foreach (var back in Held(holder).Except(before))
                    log.Made(back);
            }
        }

        public override void Report(EditResult result)
        {
            result.Prefab = overrides.Prefab;
            result.Items.AddRange(overrides.Found.Select(one => one.ToString()));
        }

        static List<Object> Held(GameObject holder) =>
            References
                .WithComponents(holder)
                .Concat(holder.transform.Cast<Transform>().Select(child => child.gameObject))
                .ToList();
    }
}
