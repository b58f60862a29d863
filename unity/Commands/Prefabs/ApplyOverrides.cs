#nullable enable
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;

namespace Sceneward.Commands
{
    internal sealed class ApplyOverrides : ObjectEdit
    {
        // As a UserAction, an Undo would rewrite the prefab's file behind the journal's back.
        const InteractionMode Mode = InteractionMode.AutomatedAction;

        readonly Overrides overrides;
        readonly bool isWhole;

        public ApplyOverrides(EditSite site, SceneEdit wanted)
            : base(site)
        {
            overrides = new Overrides(site, wanted.Targets[0], wanted.Property);
            Subject = overrides.Root;
            isWhole = overrides.Target == overrides.Root && wanted.Property.Count == 0;
            if (PrefabUtility.IsPartOfImmutablePrefab(overrides.Root))
                throw Refusals.Invalid(FailureReason.PrefabImmutable, ("prefab", overrides.Prefab));
            foreach (var one in overrides.Found)
                if (one is { Listed: { Kind: "added" }, Subject: UnityEngine.GameObject added })
                    RefuseCycle(added, overrides.Prefab);
            (Result.Prefab, ChangesNothing) = (overrides.Prefab, overrides.Found.Count == 0);
            Result.Overrides.AddRange(overrides.Found.Select(one => one.Listed));
            if (!ChangesNothing)
                Files.Add(overrides.Prefab);
        }

        public override void Apply(InverseLog log)
        {
            if (!ChangesNothing)
                log.Apply(overrides.Root, overrides.Found.Exists(one => one.Unitys != null), ApplyAll);
        }

        // A reference to an object of the scene can't go into a prefab, and stays an override.
        public override void Report() =>
            overrides.Found.FindAll(Stays).ForEach(one => Result.Overrides.Remove(one.Listed));

        static bool Stays(Difference one)
        {
            if (one.Unitys != null || one.Subject == null)
                return false;
            using var serialized = new SerializedObject(one.Subject);
            return serialized.FindProperty(one.Listed.Property)?.prefabOverride == true;
        }

        void ApplyAll()
        {
            if (isWhole)
            {
                PrefabUtility.ApplyPrefabInstance(overrides.Root, Mode);
                return;
            }
            // Objects first, since a property may refer to one.
            foreach (var one in overrides.Found.Where(one => one.Unitys != null))
                one.Unitys!.Apply(overrides.Prefab, Mode);
            foreach (var one in overrides.Found.Where(one => one.Unitys == null))
            {
                using var serialized = new SerializedObject(one.Subject);
                PrefabUtility.ApplyPropertyOverride(
                    serialized.FindProperty(one.Listed.Property),
                    overrides.Prefab,
                    Mode
                );
            }
        }
    }
}
