#nullable enable
using Sceneward.Compat;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    internal sealed class MoveObject : ObjectEdit
    {
        readonly GameObject target;
        readonly GameObject? parent;
        readonly Scene scene;
        readonly NewPlace wanted;

        public MoveObject(EditSite site, string reference, NewPlace wanted)
            : base(site)
        {
            this.wanted = wanted;
            Subject = target = NotPrefabRoot(site.GameObject(reference), "moved");
            if (wanted.Parent == "" && wanted.ToScene == "" && wanted.Index < 0)
                throw Invalid("Give parent, index or toScene. set_properties sets a position.");
            var destination = wanted.ToScene == "" ? null : SceneScope.Select(wanted.ToScene)[0];
            parent =
                wanted.Parent == "" && destination == null ? ParentOf(target)
                : wanted.Parent is "" or "/" ? Place.PrefabRoot
                : References.OwnerOf(site.Lookup(wanted.Parent));
            scene = parent != null ? parent.scene : destination?.Scene ?? Place.Scene;
            if (destination != null && destination.Scene != scene)
                throw Invalid($"The parent is not in {destination.Path}.");
            if (scene != Place.Scene && (Place.IsPrefab || PrefabStageUtility.GetCurrentPrefabStage()?.scene == scene))
                throw Invalid("An object can't be moved into or out of a prefab's file.");
            for (var above = parent; above != null; above = ParentOf(above))
                if (above == target)
                    throw Invalid($"{target.name} can't be put under itself.");
            if (
                PrefabUtility.IsPartOfPrefabInstance(target)
                && PrefabUtility.GetOutermostPrefabInstanceRoot(target) != target
            )
                throw Invalid(
                    $"{target.name} is inside a prefab instance, which Unity doesn't let be rearranged. Move it in the prefab, named as the scene."
                );
            var to = parent != null ? Place.PathOf(parent) : $"the top of {UnsavedWork.Name(scene.path)}";
            Changes.Add($"Move {Place.PathOf(target)} to {to}{(wanted.Index < 0 ? "" : $", index {wanted.Index}")}");
        }

        public static GameObject? ParentOf(GameObject target) =>
            target.transform.parent is var above && above != null ? above.gameObject : null;

        /// <param name="index">Negative for none.</param>
        public static void Move(GameObject target, GameObject? parent, Scene scene, int index, bool keepWorld)
        {
            var (transform, from) = (target.transform, target.scene);
            if (scene != from)
            {
                // Only a root can change its scene.
                Undo.SetTransformParent(transform, null, keepWorld, "Move");
                Undo.MoveGameObjectToScene(target, scene, "Move");
            }
            if (ParentOf(target) != parent)
                Undo.SetTransformParent(transform, parent == null ? null : parent.transform, keepWorld, "Move");
            if (index >= 0)
                Siblings.SetIndex(transform, index);
            RecordOverrides(transform);
            if (scene != from && !EditorApplication.isPlaying)
                EditorSceneManager.MarkSceneDirty(scene);
        }

        public override void Apply(InverseLog log) =>
            log.Write(target.transform, null, () =>
                log.Move(target, () => Move(target, parent, scene, wanted.Index, !wanted.KeepLocal))
            );

        public override void Report(EditResult result)
        {
            ReportPlacement(target.transform, result);
            result.Index = (uint)target.transform.GetSiblingIndex();
            if (scene == Place.Scene)
                return;
            result.LeftScenes.Add(Place.Path);
            result.Scene = scene.path ?? "";
        }
    }
}
