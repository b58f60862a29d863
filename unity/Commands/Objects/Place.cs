#nullable enable
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    /// <summary>Where an edit happens: in an open scene, in Prefab Mode, or in a prefab that is loaded just for it.</summary>
    internal sealed class Place
    {
        public Place(SceneScope scope) => Scope = scope;

        public SceneScope Scope { get; }
        public string Path => Scope.Path;
        public Scene Scene => Scope.Scene;
        public bool IsPrefab => Scope.PrefabRoot != null;
        public bool IsTemporary => EditorApplication.isPlaying && !IsPrefab;

        public string IdOf(Object target, bool isNew)
        {
            var (ids, owner) = (EditorServices.Ids, References.OwnerOf(target)!);
            var id = isNew ? ids.OfCreated(HomeOf(owner), target) : ids.Of(HomeOf(owner), target);
            return target is Component ? $"{IdOf(owner, false)}.{ObjectNames.PartOf(id)}" : id;
        }

        public string PathOf(GameObject target) => HomeOf(target).PathOf(target);

        public string Label(Object target) => References.Spell(target, this).TrimStart('/');

        /// <summary>Makes the edit last: it saves a prefab, and marks a scene dirty.</summary>
        public void Commit()
        {
            if (Scope.Copy != null)
            {
                PrefabUtility.SaveAsPrefabAsset(Scope.Copy, Path, out var saved);
                if (!saved)
                    throw Refuse(Codes.WriteFailed, NotSaved, ("path", Path));
            }
            else if (IsPrefab)
                UnsavedWork.Save(Path);
            else if (!EditorApplication.isPlaying)
                EditorSceneManager.MarkSceneDirty(Scene);
        }

        /// <summary>After a failed edit of what was clean.</summary>
        public void MarkClean()
        {
            if (Scope.Stage != null)
                Scope.Stage.ClearDirtiness();
            else if (Scope.Copy == null)
                Dirtiness.Clear(Scene);
        }

        SceneScope HomeOf(GameObject target) => target.scene == Scene ? Scope : SceneScope.Of(target);
    }
}
