#nullable enable
using System.Linq;
using Sceneward.Link;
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
        readonly bool changesStructure;

        public ApplyOverrides(EditSite site, string target, OverrideChoice choice)
            : base(site)
        {
            overrides = new Overrides(site, target, choice.Property);
            Subject = overrides.Root;
            isWhole = overrides.Target == overrides.Root && choice.Property == "";
            changesStructure = overrides.Found.Exists(one => one.Unitys != null);
            if (PrefabUtility.IsPartOfImmutablePrefab(overrides.Root))
                throw Invalid(
                    $"{overrides.Prefab} is a model, or in a package that can't be changed. Make a variant of it."
                );
            // Unity refuses it with a dialog.
            foreach (var one in overrides.Found)
                if (
                    one is { Kind: "added", Subject: UnityEngine.GameObject added }
                    && Contains(added, overrides.Prefab)
                )
                    throw Invalid($"With {one.Target}, {overrides.Prefab} would contain itself.");
            if (overrides.Found.Count > 0)
                Files.Add(overrides.Prefab);
            Changes.AddRange(overrides.Found.Select(one => $"Apply {one} to {overrides.Prefab}"));
            if (changesStructure && !Place.IsPrefab)
                NotRevertible =
                    "What the instance added or removed becomes its own again only from its scene's saved file.";
        }

        [Command(nameof(Request.ApplyOverrides), "prefabs", CommandKind.Edit)]
        static EditObjectsReply Run(EditObjectsRequest request) =>
            EditRunner.Run(request, SceneEdit.KindOneofCase.ApplyOverrides);

        public override void Apply(InverseLog log)
        {
            if (overrides.Found.Count > 0)
                log.Apply(overrides.Root, changesStructure, ApplyAll);
        }

        public override void Report(EditResult result)
        {
            result.Prefab = overrides.Prefab;
            // A reference to an object of the scene can't go into a prefab, and stays an override.
            result.Items.AddRange(overrides.Found.Where(one => !Stays(one)).Select(one => one.ToString()));
        }

        static bool Stays(Difference one)
        {
            if (one.Unitys != null || one.Subject == null)
                return false;
            using var serialized = new SerializedObject(one.Subject);
            return serialized.FindProperty(one.Property)?.prefabOverride == true;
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
                PrefabUtility.ApplyPropertyOverride(serialized.FindProperty(one.Property), overrides.Prefab, Mode);
            }
        }
    }
}
