#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Where an edit happens: in an open scene, in Prefab Mode, or in a prefab that is loaded just for it.</summary>
    internal abstract class Place : IDisposable
    {
        public abstract string Path { get; }
        public abstract Scene Scene { get; }

        /// <summary>Null in a scene. A prefab is saved after each edit.</summary>
        public abstract GameObject? PrefabRoot { get; }

        public bool IsPrefab => PrefabRoot != null;
        public bool IsTemporary => EditorApplication.isPlaying && !IsPrefab;

        /// <summary>A GameObject by its id or path, or a component by its id.</summary>
        public abstract Object Find(string reference);

        public abstract string PathOf(GameObject target);

        /// <summary>Makes the edit last: it saves a prefab, and marks a scene dirty.</summary>
        public abstract void Commit();

        /// <summary>After a failed edit of what was clean.</summary>
        public virtual void MarkClean() { }

        public virtual void Dispose() { }

        public string IdOf(Object target, bool isNew = false) =>
            target is Component component
                ? ObjectNames.ComponentId(OwnId(component.gameObject, false), OwnId(component, isNew))
                : OwnId(target, isNew);

        public string Label(Object target) => References.Spell(target, PathOf).TrimStart('/');

        protected abstract string OwnId(Object target, bool isNew);

        protected static CommandException Stale(string reference) =>
            new(Codes.StaleId, $"No object has the id #{reference.TrimStart('#')} any more.");
    }

    internal sealed class OpenPlace : Place
    {
        readonly SceneScope scope;
        readonly ObjectIds ids;
        readonly IReadOnlyDictionary<string, Object> known;

        /// <param name="known">Objects by their ids, which spares a search of the scene.</param>
        public OpenPlace(SceneScope scope, ObjectIds ids, IReadOnlyDictionary<string, Object> known) =>
            (this.scope, this.ids, this.known) = (scope, ids, known);

        public override string Path => scope.Path;
        public override Scene Scene => scope.Scene;
        public override GameObject? PrefabRoot => scope.Stage != null ? scope.Stage.prefabContentsRoot : null;

        public static (SceneScope Scope, Object Object) Find(
            string reference,
            string scene,
            ObjectIds ids,
            IReadOnlyDictionary<string, Object> known
        )
        {
            if (known.TryGetValue(reference, out var made) && made != null)
                if (SceneScope.Of(References.OwnerOf(made)!) is var home && (scene == "" || home.Path == scene))
                    return (home, made);
            var (scope, owner) = ids.Find(reference, scene);
            var part = ObjectNames.ComponentPart(reference);
            return (scope, part == "" ? (Object)owner : ids.ComponentOf(scope, owner, part) ?? throw Stale(reference));
        }

        public override Object Find(string reference)
        {
            try
            {
                return Find(reference, Path, ids, known).Object;
            }
            catch (CommandException error) when (!IsPrefab && error.Reply.Failure!.Code != Codes.Ambiguous)
            {
                // Found in another scene, it can be refused for that rather than be called missing.
                return Find(reference, "", ids, known).Object;
            }
        }

        public override string PathOf(GameObject target) =>
            (target.scene == Scene ? scope : SceneScope.Of(target)).PathOf(target);

        public override void Commit()
        {
            if (IsPrefab)
                UnsavedWork.Save(Path);
            else if (!EditorApplication.isPlaying)
                EditorSceneManager.MarkSceneDirty(Scene);
        }

        public override void MarkClean()
        {
            if (scope.Stage != null)
                scope.Stage.ClearDirtiness();
            else
                Dirtiness.Clear(Scene);
        }

        protected override string OwnId(Object target, bool isNew)
        {
            var home = References.OwnerOf(target) is { } owner && owner.scene != Scene ? SceneScope.Of(owner) : scope;
            return isNew ? ids.OfCreated(home, target) : ids.Of(home, target);
        }
    }

    /// <summary>A copy of a prefab's objects. Their ids are those of the asset's objects in the same positions.</summary>
    internal sealed class ClosedPrefab : Place
    {
        const int MaxCandidates = 50;

        readonly GameObject root;

        public ClosedPrefab(string path)
        {
            Path = path;
            if (Asset == null)
                throw new CommandException(Codes.AssetNotFound, $"Unity has no prefab at {path}.");
            root = PrefabUtility.LoadPrefabContents(path);
        }

        public override string Path { get; }
        public override Scene Scene => root.scene;
        public override GameObject PrefabRoot => root;

        GameObject Asset => AssetDatabase.LoadAssetAtPath<GameObject>(Path);

        public override Object Find(string reference)
        {
            if (reference == "/")
                return root;
            var all = root.GetComponentsInChildren<Transform>(includeInactive: true)
                .Select(one => one.gameObject)
                .ToList();
            var id = ObjectNames.AsId(reference);
            var matches = id == null ? new List<GameObject>() : all.FindAll(one => IdOf(one) == id);
            if (matches.Count == 0 && id != null && id != reference)
                throw Stale(reference);
            if (matches.Count == 0)
                matches = ObjectNames.MatchPath(reference, all, PathOf);
            if (matches.Count == 0)
                throw new CommandException(Codes.ObjectNotFound, $"No object in {Path} matches \"{reference}\".");
            if (matches.Count > 1)
                throw new CommandException(
                    Codes.Ambiguous,
                    $"{matches.Count} objects match \"{reference}\".",
                    matches.Take(MaxCandidates).Select(one => $"#{IdOf(one)} {PathOf(one)}")
                );
            return ObjectNames.ComponentPart(reference) == ""
                ? matches[0]
                : References.WithComponents(matches[0]).Find(one => IdOf(one) == reference.TrimStart('#'))
                    ?? throw Stale(reference);
        }

        public override string PathOf(GameObject target) =>
            target.transform.parent == null
                ? target.name
                : $"{PathOf(target.transform.parent.gameObject)}/{target.name}";

        public override void Commit()
        {
            PrefabUtility.SaveAsPrefabAsset(root, Path, out var saved);
            if (!saved)
                throw new CommandException(Codes.WriteFailed, $"Unity did not save {Path}. Its console says why.");
        }

        public override void Dispose() => PrefabUtility.UnloadPrefabContents(root);

        protected override string OwnId(Object target, bool isNew)
        {
            var owner = References.OwnerOf(target)!;
            var twin = References.WithComponents(InAsset(owner.transform).gameObject)[
                References.WithComponents(owner).IndexOf(target)
            ];
            var key = ObjectNames.Key(unchecked((ulong)References.FileIdOf(twin)), 0);
            return ObjectNames.Id(AssetDatabase.AssetPathToGUID(Path), key);
        }

        Transform InAsset(Transform copy) =>
            copy.parent == null ? Asset.transform : InAsset(copy.parent).GetChild(copy.GetSiblingIndex());
    }
}
