#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Finds the objects of one edit. The first of them decides its place.</summary>
    internal sealed class EditSite : IDisposable
    {
        readonly string scene;
        readonly ObjectIds ids;
        readonly IReadOnlyDictionary<string, Object> known;

        public EditSite(string scene, ObjectIds ids, IReadOnlyDictionary<string, Object>? known = null)
        {
            (this.scene, this.ids, this.known) = (scene, ids, known ?? new Dictionary<string, Object>());
            if (!scene.EndsWith(".prefab", StringComparison.OrdinalIgnoreCase))
                return;
            var open = SceneScope
                .Open()
                .Find(one => string.Equals(one.Path, scene, StringComparison.OrdinalIgnoreCase));
            Found = open == null ? new ClosedPrefab(scene) : (Place)new OpenPlace(open, ids, this.known);
        }

        /// <summary>Null for an edit of an asset.</summary>
        public Place? Found { get; private set; }

        /// <summary>With no object named: the given scene, the prefab in Prefab Mode, or the active scene.</summary>
        public Place Place
        {
            get
            {
                if (Found != null)
                    return Found;
                var scopes = SceneScope.Select(scene);
                var scope = scopes.Find(one => one.Scene == SceneManager.GetActiveScene())
                    ?? scopes.FirstOrDefault()
                    ?? throw new CommandException(Codes.SceneNotOpen, "No scene is loaded.");
                return Found = new OpenPlace(scope, ids, known);
            }
        }

        /// <summary>A GameObject or component that the edit changes. "/" is a prefab's root.</summary>
        public Object Target(string reference, string typeName = "Object")
        {
            var target = References.Resolve(reference, typeName, Lookup);
            if (UnityEditor.EditorUtility.IsPersistent(target))
                throw ObjectEdit.Invalid($"{reference} is an asset. Name a GameObject, and its prefab as the scene.");
            return References.OwnerOf(target)!.scene == Place.Scene
                ? target
                : throw ObjectEdit.Invalid(
                    $"{reference} is not in {UnsavedWork.Name(Place.Path)}, where this edit is."
                );
        }

        public GameObject GameObject(string reference) => References.OwnerOf(Target(reference))!;

        public Object Lookup(string reference)
        {
            if (reference == "/" && Place.PrefabRoot is { } root)
                return root;
            if (Found != null)
                return Found.Find(reference);
            var (scope, target) = OpenPlace.Find(reference, scene, ids, known);
            Found = new OpenPlace(scope, ids, known);
            return target;
        }

        public void Dispose() => Found?.Dispose();
    }
}
