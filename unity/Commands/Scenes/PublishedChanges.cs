#nullable enable
using System.Collections.Generic;
using UnityEditor;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>The scenes and assets that one frame's ObjectChangeEvents name.</summary>
    internal sealed class PublishedChanges
    {
        public PublishedChanges(ref ObjectChangeEventStream stream)
        {
            for (var index = 0; index < stream.length; index++)
                Read(ref stream, index);
        }

        public HashSet<Scene> Scenes { get; } = new();
        public HashSet<string> Assets { get; } = new();

        // UpdatePrefabInstances is left out: it follows an import, and is not an edit of the scene.
        void Read(ref ObjectChangeEventStream stream, int index)
        {
            switch (stream.GetEventType(index))
            {
                case ObjectChangeKind.ChangeScene:
                    stream.GetChangeSceneEvent(index, out var whole);
                    Scenes.Add(whole.scene);
                    break;
                case ObjectChangeKind.CreateGameObjectHierarchy:
                    stream.GetCreateGameObjectHierarchyEvent(index, out var created);
                    Scenes.Add(created.scene);
                    break;
                case ObjectChangeKind.DestroyGameObjectHierarchy:
                    stream.GetDestroyGameObjectHierarchyEvent(index, out var destroyed);
                    Scenes.Add(destroyed.scene);
                    break;
                case ObjectChangeKind.ChangeGameObjectStructureHierarchy:
                    stream.GetChangeGameObjectStructureHierarchyEvent(index, out var hierarchy);
                    Scenes.Add(hierarchy.scene);
                    break;
                case ObjectChangeKind.ChangeGameObjectStructure:
                    stream.GetChangeGameObjectStructureEvent(index, out var structure);
                    Scenes.Add(structure.scene);
                    break;
                case ObjectChangeKind.ChangeGameObjectParent:
                    stream.GetChangeGameObjectParentEvent(index, out var parent);
                    Scenes.Add(parent.previousScene);
                    Scenes.Add(parent.newScene);
                    break;
                case ObjectChangeKind.ChangeChildrenOrder:
                    stream.GetChangeChildrenOrderEvent(index, out var order);
                    Scenes.Add(order.scene);
                    break;
                case ObjectChangeKind.ChangeGameObjectOrComponentProperties:
                    stream.GetChangeGameObjectOrComponentPropertiesEvent(index, out var properties);
                    Scenes.Add(properties.scene);
                    break;
#if UNITY_6000_0_OR_NEWER
                case ObjectChangeKind.ChangeRootOrder:
                    stream.GetChangeRootOrderEvent(index, out var roots);
                    Scenes.Add(roots.scene);
                    break;
#endif
                case ObjectChangeKind.ChangeAssetObjectProperties:
                    stream.GetChangeAssetObjectPropertiesEvent(index, out var asset);
                    AddAssetObject(asset.guid.ToString(), asset.scene);
                    break;
                case ObjectChangeKind.CreateAssetObject:
                    stream.GetCreateAssetObjectEvent(index, out var newAsset);
                    AddAssetObject(newAsset.guid.ToString(), newAsset.scene);
                    break;
                case ObjectChangeKind.DestroyAssetObject:
                    stream.GetDestroyAssetObjectEvent(index, out var oldAsset);
                    AddAssetObject(oldAsset.guid.ToString(), oldAsset.scene);
                    break;
            }
        }

        // What a scene holds besides its GameObjects, such as its lighting settings, is an asset object to Unity.
        void AddAssetObject(string guid, Scene scene)
        {
            if (scene.IsValid())
                Scenes.Add(scene);
            else if (AssetDatabase.GUIDToAssetPath(guid) is { Length: > 0 } path)
                Assets.Add(path);
        }
    }
}
