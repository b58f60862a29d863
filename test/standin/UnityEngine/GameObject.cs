#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using Standin;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum PrimitiveType
    {
        Sphere,
        Capsule,
        Cylinder,
        Cube,
        Plane,
        Quad,
    }

    public sealed partial class GameObject : Object
    {
        public GameObject()
            : this("New Game Object") { }

        public GameObject(string name) =>
            Wrappers.Register(
                this,
                Native.Get(GameObjects.Create, name ?? "New Game Object", "Internal_CreateGameObject")
            );

        public GameObject(string name, params Type[] components)
            : this(name)
        {
            foreach (var type in components)
                AddComponent(type);
        }

        public GameObject gameObject => this;
        public Transform transform => Wrappers.Of<Transform>(Native.Get(GameObjects.TransformOf, id));
        public Scene scene => new Scene(Native.Get(GameObjects.SceneOf, id));
        public bool activeSelf => Read("m_IsActive").Text != "0";
        public bool activeInHierarchy => Native.Get(GameObjects.ActiveInHierarchy, id);

        public int layer
        {
            get => (int)Read("m_Layer").AsLong();
            set => Write("m_Layer", new Scalar(value));
        }

        public string tag
        {
            get => Read("m_TagString").Text;
            set => Write("m_TagString", new Scalar(value));
        }

        public void SetActive(bool value) => Write("m_IsActive", new Scalar(value));

        public bool CompareTag(string tag) => this.tag == tag;

        public Component AddComponent(Type componentType)
        {
            foreach (RequireComponent needs in componentType.GetCustomAttributes(typeof(RequireComponent), true))
            foreach (var needed in new[] { needs.m_Type0, needs.m_Type1, needs.m_Type2 })
                if (needed != null && !GetComponent(needed) && !AddComponent(needed))
                    return null;
            if (componentType == typeof(RectTransform))
                return Wrappers.Of<Component>(Native.Get(RectTransforms.Add, id));
            if (!typeof(MonoBehaviour).IsAssignableFrom(componentType))
                return Wrappers.Of<Component>(Native.Get(GameObjects.AddComponent, id, componentType.Name));
            var script = Native.Get(Objects.CreateScript, componentType.FullName, componentType.Name);
            var added = Wrappers.MakeScript(componentType, Native.Get(GameObjects.AttachComponent, id, script));
            if (!Application.isPlaying)
                Wrappers.Send(added, "Reset");
            return (Component)added;
        }

        public T AddComponent<T>()
            where T : Component => (T)AddComponent(typeof(T));

        /// <summary>Asked for Component itself, it has a null for each missing script.</summary>
        public Component[] GetComponents(Type type) =>
            Native
                .Get(GameObjects.Components, id)
                .Select(Wrappers.Of<Component>)
                .Where(each => type == typeof(Component) || type.IsInstanceOfType(each))
                .ToArray();

        public T[] GetComponents<T>() => GetComponents(typeof(T)).Cast<T>().ToArray();

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            results.AddRange(GetComponents<T>());
        }

        public Component GetComponent(Type type) => GetComponents(type).FirstOrDefault();

        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            !includeInactive && !activeSelf
                ? Array.Empty<T>()
                : GetComponents<T>()
                    .Concat(
                        transform
                            .Cast<Transform>()
                            .SelectMany(child => child.gameObject.GetComponentsInChildren<T>(includeInactive))
                    )
                    .ToArray();

        public static GameObject Find(string name) =>
            Native
                .Get(GameObjects.InOpenScenes)
                .Select(Wrappers.Of<GameObject>)
                .FirstOrDefault(each =>
                    ("/" + Native.Get(GameObjects.PathOf, each.id)) is var path
                    && (name.StartsWith("/") ? path == name : path.EndsWith("/" + name, StringComparison.Ordinal))
                    && each.activeInHierarchy
                );

        public static GameObject CreatePrimitive(PrimitiveType type) =>
            Wrappers.Of<GameObject>(Native.Get(GameObjects.CreatePrimitive, type.ToString()));
    }

    public partial class Component : Object
    {
        public GameObject gameObject => Wrappers.Of<GameObject>(Native.Get(GameObjects.Owner, id));
        public Transform transform => Wrappers.Of<Transform>(Native.Get(GameObjects.TransformOf, id));

        public string tag
        {
            get => gameObject.tag;
            set => gameObject.tag = value;
        }

        public bool CompareTag(string tag) => gameObject.CompareTag(tag);

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public T[] GetComponents<T>() => gameObject.GetComponents<T>();

        public void GetComponents<T>(List<T> results) => gameObject.GetComponents(results);

        public T[] GetComponentsInChildren<T>(bool includeInactive) =>
            gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    public partial class Behaviour : Component
    {
        public bool enabled
        {
            get => Read("m_Enabled").Text != "0";
            set => Write("m_Enabled", new Scalar(value));
        }
    }

    public partial class MonoBehaviour : Behaviour
    {
        internal bool awoken;
        internal bool started;

        public static void print(object message) => Debug.Log(message);
    }
}
