#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>What the earlier edits of a batch have left for the later ones.</summary>
    internal sealed class EarlierEdits
    {
        public List<EditResult> Results { get; } = new();

        /// <summary>Their objects in open scenes, by id. It spares a search of the scene.</summary>
        public Dictionary<string, Object> Objects { get; } = new();

        public PathIndex Paths { get; } = new();

        /// <summary>Null unless the reference is to one of them.</summary>
        public EditResult? NamedBy(ObjectRef? reference)
        {
            var result =
                reference?.HasEarlierEdit == true ? Results.ElementAtOrDefault((int)reference.EarlierEdit) : null;
            return result?.Id == "" ? throw Invalid(EarlierEditHasNoId) : result;
        }
    }

    /// <summary>Finds the objects of one edit. The first of them decides its place.</summary>
    internal sealed class EditSite : IDisposable
    {
        readonly string scene;

        public EditSite(string scene, EarlierEdits? earlier = null)
        {
            (this.scene, Earlier) = (scene, earlier ?? new EarlierEdits());
            if (!scene.EndsWith(".prefab", StringComparison.OrdinalIgnoreCase))
                return;
            var open = SceneScope.Open().Find(one => one.Path.Equals(scene, StringComparison.OrdinalIgnoreCase));
            // LoadPrefabContents throws an exception of its own for a prefab that is not there.
            if (open == null)
                References.LoadPrefab(scene);
            Found = new Place(open ?? new SceneScope(scene, PrefabUtility.LoadPrefabContents(scene)));
        }

        public EarlierEdits Earlier { get; }

        /// <summary>The GameObjects of the tree that is being built.</summary>
        public List<GameObject> NewParts { get; set; } = new();

        /// <summary>Null for an edit of an asset.</summary>
        public Place? Found { get; private set; }

        /// <summary>With no object named: the given scene, the prefab in Prefab Mode, or the active scene.</summary>
        public Place Place => Found ??= new Place(DefaultScope());

        public Object FindInScene(ObjectRef reference) =>
            References.IsAsset(reference)
                ? throw Invalid(TargetIsAsset, ("name", reference.Text))
                : References.Resolve(reference, nameof(Object), Lookup);

        /// <summary>A GameObject or component that the edit changes.</summary>
        public Object Target(ObjectRef reference)
        {
            var target = FindInScene(reference);
            return References.OwnerOf(target)!.scene == Place.Scene
                ? target
                : throw Invalid(TargetElsewhere, ("name", reference.Text), ("scene", UnsavedWork.Name(Place.Path)));
        }

        public GameObject GameObject(ObjectRef reference) => References.OwnerOf(Target(reference))!;

        public Object Lookup(ObjectRef reference)
        {
            if (reference.HasNewPart)
                return NewParts[(int)reference.NewPart];
            if (Earlier.NamedBy(reference)?.Id is { } id)
            {
                reference.Text = id;
                (reference.Id, reference.ComponentId) = (id.Split('.')[0], id.Split('.').ElementAtOrDefault(1) ?? "");
            }
            if (Found?.Scope.Copy != null)
                return EditorServices.Ids.Find(reference, Found.Path, new List<SceneScope> { Found.Scope }).Object;
            try
            {
                return FindOpen(reference, Found?.Path ?? scene);
            }
            catch (CommandException error)
                when (Found?.IsPrefab == false && error.Reply.Failure!.Code != Codes.Ambiguous)
            {
                // Found in another scene, it can be refused for that rather than be called missing.
                return FindOpen(reference, "");
            }
        }

        public void Dispose()
        {
            if (Found?.Scope.Copy is { } copy)
                PrefabUtility.UnloadPrefabContents(copy);
        }

        Object FindOpen(ObjectRef reference, string path)
        {
            var isKnown = Earlier.Objects.TryGetValue(reference.Text, out var target) && target != null;
            var home = isKnown ? SceneScope.Of(References.OwnerOf(target!)!) : null;
            if (home == null || (path != "" && !home.IsAt(path)))
                (home, target) = EditorServices.Ids.Find(reference, path, Earlier.Paths);
            Found ??= new Place(home);
            return target!;
        }

        SceneScope DefaultScope()
        {
            var scopes = SceneScope.Select(scene);
            return scopes.Find(one => one.Scene == SceneManager.GetActiveScene())
                ?? scopes.FirstOrDefault()
                ?? throw Refuse(Codes.SceneNotOpen, NoSceneLoaded);
        }
    }
}
