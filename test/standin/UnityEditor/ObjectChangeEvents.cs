#nullable disable
using System.Linq;
using Standin;
using UnityEngine.SceneManagement;

namespace UnityEditor
{
    public enum ObjectChangeKind
    {
        ChangeScene,
        CreateGameObjectHierarchy,
        ChangeGameObjectStructureHierarchy,
        ChangeGameObjectStructure,
        ChangeGameObjectParent,
        ChangeGameObjectOrComponentProperties,
        DestroyGameObjectHierarchy,
        ChangeChildrenOrder,
        CreateAssetObject,
        DestroyAssetObject,
        ChangeAssetObjectProperties,
        UpdatePrefabInstances,
    }

    public struct ChangeSceneEventArgs
    {
        public Scene scene { get; internal set; }
    }

    public struct CreateGameObjectHierarchyEventArgs
    {
        public Scene scene { get; internal set; }
    }

    public struct ChangeGameObjectStructureHierarchyEventArgs
    {
        public Scene scene { get; internal set; }
    }

    public struct ChangeGameObjectStructureEventArgs
    {
        public Scene scene { get; internal set; }
    }

    public struct ChangeGameObjectParentEventArgs
    {
        public Scene newScene { get; internal set; }
        public Scene previousScene => newScene;
    }

    public struct ChangeGameObjectOrComponentPropertiesEventArgs
    {
        public Scene scene { get; internal set; }
    }

    public struct DestroyGameObjectHierarchyEventArgs
    {
        public Scene scene { get; internal set; }
    }

    public struct ChangeChildrenOrderEventArgs
    {
        public Scene scene { get; internal set; }
    }

    public struct CreateAssetObjectEventArgs
    {
        public GUID guid { get; internal set; }
        public Scene scene { get; internal set; }
    }

    public struct DestroyAssetObjectEventArgs
    {
        public GUID guid { get; internal set; }
        public Scene scene { get; internal set; }
    }

    public struct ChangeAssetObjectPropertiesEventArgs
    {
        public GUID guid { get; internal set; }
        public Scene scene { get; internal set; }
    }

    /// <summary>Every change is told as one of properties.</summary>
    public struct ObjectChangeEventStream
    {
        internal ChangeEvent[] events;

        public int length => events.Length;

        public ObjectChangeKind GetEventType(int eventIdx) =>
            events[eventIdx].OfAssetObject
                ? ObjectChangeKind.ChangeAssetObjectProperties
                : ObjectChangeKind.ChangeGameObjectOrComponentProperties;

        public void GetChangeSceneEvent(int eventIdx, out ChangeSceneEventArgs data) =>
            data = new() { scene = SceneAt(eventIdx) };

        public void GetCreateGameObjectHierarchyEvent(int eventIdx, out CreateGameObjectHierarchyEventArgs data) =>
            data = new() { scene = SceneAt(eventIdx) };

        public void GetChangeGameObjectStructureHierarchyEvent(
            int eventIdx,
            out ChangeGameObjectStructureHierarchyEventArgs data
        ) => data = new() { scene = SceneAt(eventIdx) };

        public void GetChangeGameObjectStructureEvent(int eventIdx, out ChangeGameObjectStructureEventArgs data) =>
            data = new() { scene = SceneAt(eventIdx) };

        public void GetChangeGameObjectParentEvent(int eventIdx, out ChangeGameObjectParentEventArgs data) =>
            data = new() { newScene = SceneAt(eventIdx) };

        public void GetChangeGameObjectOrComponentPropertiesEvent(
            int eventIdx,
            out ChangeGameObjectOrComponentPropertiesEventArgs data
        ) => data = new() { scene = SceneAt(eventIdx) };

        public void GetDestroyGameObjectHierarchyEvent(int eventIdx, out DestroyGameObjectHierarchyEventArgs data) =>
            data = new() { scene = SceneAt(eventIdx) };

        public void GetChangeChildrenOrderEvent(int eventIdx, out ChangeChildrenOrderEventArgs data) =>
            data = new() { scene = SceneAt(eventIdx) };

        public void GetCreateAssetObjectEvent(int eventIdx, out CreateAssetObjectEventArgs data) =>
            data = new() { guid = new GUID(events[eventIdx].Guid), scene = SceneAt(eventIdx) };

        public void GetDestroyAssetObjectEvent(int eventIdx, out DestroyAssetObjectEventArgs data) =>
            data = new() { guid = new GUID(events[eventIdx].Guid), scene = SceneAt(eventIdx) };

        public void GetChangeAssetObjectPropertiesEvent(int eventIdx, out ChangeAssetObjectPropertiesEventArgs data) =>
            data = new() { guid = new GUID(events[eventIdx].Guid), scene = SceneAt(eventIdx) };

        Scene SceneAt(int index) => new Scene(events[index].Scene);
    }

    public static class ObjectChangeEvents
    {
        public delegate void ObjectChangeEventsHandler(ref ObjectChangeEventStream stream);

        public static event ObjectChangeEventsHandler changesPublished;

        internal static void Publish()
        {
            var stream = new ObjectChangeEventStream
            {
                events = Native.Get(Changes.Take).Cast<ChangeEvent>().ToArray(),
            };
            Scripting.Each(changesPublished, handler => handler(ref stream));
        }
    }
}
