#nullable enable
using System.Linq;
using Sceneward.Compat;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    internal sealed class MoveObject : ObjectEdit
    {
        readonly GameObject target;
        readonly GameObject? parent;
        readonly Scene scene;
        readonly NewPlace wanted;

        public MoveObject(EditSite site, SceneEdit edit)
            : base(site)
        {
            wanted = edit.Move!;
            Subject = target = NotPrefabRoot(site.GameObject(edit.Targets[0]));
            var destination = wanted.ToScene == "" ? null : SceneScope.Select(wanted.ToScene)[0];
            parent =
                edit.NewParent == null && destination == null ? ParentOf(target)
                : edit.NewParent == null || edit.NewParent.IsTop ? Place.Scope.PrefabRoot
                : References.OwnerOf(site.FindInScene(edit.NewParent));
            scene = parent != null ? parent.scene : destination?.Scene ?? Place.Scene;
            if (destination != null && destination.Scene != scene)
                throw Invalid(ParentElsewhere, ("scene", destination.Path));
            if (scene != Place.Scene && (Place.IsPrefab || PrefabStageUtility.GetCurrentPrefabStage()?.scene == scene))
                throw Invalid(MoveAcrossPrefab);
            if (parent != null && DeleteObjects.HoldersOf(parent).Prepend(parent).Contains(target))
                throw Invalid(UnderItself, ("name", target.name));
            RefuseInsideInstance(target);
            Result.Target = Place.PathOf(target);
            if (parent != null)
                Result.Parent = Place.PathOf(parent);
            if (scene == Place.Scene)
                return;
            Result.LeftScenes.Add(Place.Path);
            Result.Scene = scene.path ?? "";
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
            if (scene == from || EditorApplication.isPlaying)
                return;
            EditorSceneManager.MarkSceneDirty(scene);
            Authorship.SharePersonsWork(from.path ?? "", scene.path ?? "");
        }

        public override void Apply(InverseLog log) =>
            log.Write(target.transform, null, () =>
                log.Move(target, () =>
                    Move(target, parent, scene, wanted.HasIndex ? wanted.Index : -1, !wanted.KeepLocal)
                )
            );
    }
}
