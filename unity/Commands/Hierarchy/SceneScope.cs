#nullable enable
using System.Collections.Generic;
using System.Linq;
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
    /// <summary>A loaded scene, the prefab in Prefab Mode, or a copy of a closed prefab.</summary>
    internal sealed class SceneScope
    {
        SceneScope(Scene scene, PrefabStage? stage = null, bool isDontDestroyOnLoad = false)
        {
            Scene = scene;
            Stage = stage;
            IsDontDestroyOnLoad = isDontDestroyOnLoad;
            Path = stage != null ? stage.assetPath : scene.path ?? "";
            Name = stage != null ? System.IO.Path.GetFileNameWithoutExtension(Path) : scene.name ?? "";
        }

        /// <param name="copy">What LoadPrefabContents gave for this path.</param>
        public SceneScope(string path, GameObject copy)
            : this(copy.scene) => (Path, Copy) = (path, copy);

        public Scene Scene { get; }
        public PrefabStage? Stage { get; }
        public bool IsDontDestroyOnLoad { get; }
        public string Path { get; }
        public string Name { get; }
        public GameObject? Copy { get; }

        /// <summary>Null in a scene.</summary>
        public GameObject? PrefabRoot => Stage != null ? Stage.prefabContentsRoot : Copy;

        /// <summary>Empty if there is no file.</summary>
        public string Guid => Path == "" || IsDontDestroyOnLoad ? "" : AssetDatabase.AssetPathToGUID(Path);

        /// <summary>What a person can open and close: the loaded scenes, and the prefab in Prefab Mode.</summary>
        public static List<SceneScope> Open()
        {
            var scopes = new List<SceneScope>();
            for (var index = 0; index < SceneManager.sceneCount; index++)
                if (SceneManager.GetSceneAt(index) is { isLoaded: true } scene)
                    scopes.Add(new SceneScope(scene));
            var stage = PrefabStageUtility.GetCurrentPrefabStage();
            if (stage != null)
                scopes.Add(new SceneScope(stage.scene, stage));
            return scopes;
        }

        /// <summary>What is open and, in play mode, the DontDestroyOnLoad scene if it has objects.</summary>
        public static List<SceneScope> All()
        {
            var scopes = Open();
            var kept = EditorApplication.isPlaying ? HiddenScenes.DontDestroyOnLoad : default;
            if (kept.IsValid() && new SceneScope(kept, isDontDestroyOnLoad: true) is var scope && scope.Roots().Any())
                scopes.Add(scope);
            return scopes;
        }

        /// <summary>The open scene or prefab with this path. With none: the prefab in Prefab Mode, or else every scene.</summary>
        public static List<SceneScope> Select(string path)
        {
            var all = All();
            var chosen = all.FindAll(scope => path == "" ? scope.Stage != null : scope.IsAt(path));
            if (chosen.Count > 0)
                return chosen;
            return path == "" ? all : throw Refuse(Codes.SceneNotOpen, ClosedScene, ("scene", path));
        }

        public bool IsAt(string path) => path == (Path == "" ? "Untitled" : Path);

        public static SceneScope Of(GameObject target)
        {
            var scene = target.scene;
            return All().Find(scope => scope.Scene == scene) ?? new SceneScope(scene);
        }

        /// <summary>In the Inspector's order, with a null for each missing script.</summary>
        public static IEnumerable<Component> ComponentsOf(GameObject target) =>
            target.GetComponents<Component>().Where(one => one == null || one is Transform || IsSaved(one));

        /// <summary>Whether it is among this scope's objects. It may have been destroyed.</summary>
        public bool Contains(GameObject target)
        {
            if (target == null || target.scene != Scene)
                return false;
            var top = PrefabRoot;
            for (var step = target.transform; step != null; step = step.parent)
            {
                if (step.gameObject == top)
                    return true;
                if (!IsSaved(step.gameObject))
                    return false;
            }
            return top == null;
        }

        /// <summary>Depth first, in the Hierarchy window's order. With <paramref name="top"/>, only it and what is below it.</summary>
        public List<(GameObject Object, int Depth)> Objects(GameObject? top = null)
        {
            var found = new List<(GameObject, int)>();
            // A stack of our own, since a hierarchy can be deeper than the thread's.
            var roots = top != null ? new[] { top } : Roots();
            var pending = new Stack<(GameObject, int)>(roots.Reverse().Select(root => (root, 0)));
            while (pending.Count > 0)
            {
                var (target, depth) = pending.Pop();
                found.Add((target, depth));
                var transform = target.transform;
                for (var index = transform.childCount - 1; index >= 0; index--)
                    if (transform.GetChild(index).gameObject is var child && IsSaved(child))
                        pending.Push((child, depth + 1));
            }
            return found;
        }

        public string PathOf(GameObject target)
        {
            var top = PrefabRoot;
            var names = new Stack<string>();
            for (var step = target.transform; step != null; step = step.parent)
            {
                names.Push(step.gameObject.name);
                if (step.gameObject == top)
                    break;
            }
            return string.Join("/", names);
        }

        // Helpers that Unity or a script puts in a scene are not saved, so its file doesn't have them either.
        public static bool IsSaved(Object target) => (target.hideFlags & HideFlags.DontSaveInEditor) == 0;

        // A stage's scene also holds its environment, which may even be the prefab's parent.
        IEnumerable<GameObject> Roots() =>
            PrefabRoot is { } only ? new[] { only } : Scene.GetRootGameObjects().Where(root => IsSaved(root));
    }
}
