#nullable enable
using System.IO;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    internal sealed class CreatePrefab : ObjectEdit
    {
        readonly string path;
        readonly GameObject source;

        public CreatePrefab(EditSite site, SceneEdit wanted)
            : base(site)
        {
            Result.Prefab = path = wanted.CreatePrefab!.Path;
            if (File.Exists(FileRecorder.OnDisk(path)) || Directory.Exists(FileRecorder.OnDisk(path)))
                throw Refuse(Codes.AlreadyExists, PrefabExists, ("path", path));
            if (References.IsAsset(wanted.Targets[0]))
            {
                source = (GameObject)References.Resolve(wanted.Targets[0], nameof(GameObject));
                Result.BasePrefab = AssetDatabase.GetAssetPath(source);
            }
            else
            {
                Subject = source = NotPrefabRoot(site.GameObject(wanted.Targets[0]));
                if (Place.IsTemporary)
                    throw Refuse(Codes.NotInThisMode, NoPrefabsInPlayMode);
                RefuseInsideInstance(source);
                Result.BasePrefab = ListScenes.SourceOf(source);
            }
            Files.Add(path);
            Result.Target = source.name;
        }

        public override void Apply(InverseLog log)
        {
            bool saved;
            if (Subject != null)
                PrefabUtility.SaveAsPrefabAssetAndConnect(source, path, InteractionMode.UserAction, out saved);
            else
                saved = SaveVariant();
            if (!saved)
                throw Refuse(Codes.WriteFailed, NotSaved, ("path", path));
            IsSubjectNew = true;
            log.Connected(source, AssetDatabase.AssetPathToGUID(path));
        }

        // Saving an instance makes a variant.
        bool SaveVariant()
        {
            var scene = EditorSceneManager.NewPreviewScene();
            try
            {
                var instance = (GameObject)PrefabUtility.InstantiatePrefab(source, scene);
                PrefabUtility.SaveAsPrefabAsset(instance, path, out var saved);
                return saved;
            }
            finally
            {
                EditorSceneManager.ClosePreviewScene(scene);
            }
        }
    }
}
