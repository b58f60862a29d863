#nullable enable
using System.Linq;
using UnityEngine;

namespace Sceneward.Commands
{
    /// <summary>Where Unity's menu puts a new UI object, and what it makes around it. uGUI's types go by their names.</summary>
    internal sealed class UiPlacement
    {
        /// <summary>The layer "UI", which no project can rename.</summary>
        public const int Layer = 5;

        public UiPlacement(Place place, GameObject? given, bool isCanvas)
        {
            var root = place.Scope.PrefabRoot;
            var objects = place.Scope.Objects().Select(one => one.Object);
            Parent = given ?? (isCanvas ? null : objects.FirstOrDefault(IsActiveCanvas)) ?? root;
            // Prefab Mode shows a prefab whose root is a RectTransform under a Canvas of its own.
            NeedsCanvas = !isCanvas && !IsInCanvas(Parent?.transform) && root?.transform is not RectTransform;
            NeedsEventSystem =
                (isCanvas || NeedsCanvas)
                && !place.IsPrefab
                && !SceneScope
                    .All()
                    .Where(scope => scope.Stage == null)
                    .SelectMany(scope => scope.Objects())
                    .Any(one => Has(one.Object, "UnityEngine.EventSystems.EventSystem"));
        }

        public GameObject? Parent { get; }
        public bool NeedsCanvas { get; }
        public bool NeedsEventSystem { get; }

        static bool Has(GameObject target, string type) =>
            References.WithComponents(target).Exists(one => References.IsA(one, type));

        static bool IsActiveCanvas(GameObject target) => target.activeInHierarchy && Has(target, "UnityEngine.Canvas");

        static bool IsInCanvas(Transform? at) =>
            at != null && (Has(at.gameObject, "UnityEngine.Canvas") || IsInCanvas(at.parent));
    }
}
