#nullable enable
using System;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    internal sealed class SetProperties : ObjectEdit
    {
        readonly Assignment assignment;

        public SetProperties(EditSite site, SceneEdit wanted)
            : base(site)
        {
            Subject = site.Target(wanted.Targets[0]);
            assignment = new Assignment(Subject, wanted.Values, site, Result);
            if (assignment.Misnames(Place.Scope.PrefabRoot, Place.Path))
                throw Invalid(RenamesFile);
            Result.Target = Place.Label(Subject);
        }

        public override void Apply(InverseLog log) => assignment.Apply(log);

        public override void Report() => assignment.ReadBack();
    }

    /// <summary>For an object in an asset or a project setting, or an importer. Its file is saved at once.</summary>
    internal sealed class SetAssetProperties : ObjectEdit
    {
        readonly string path;
        readonly Object asset;
        readonly Assignment assignment;

        public SetAssetProperties(EditSite site, SceneEdit wanted)
            : base(site)
        {
            var target = wanted.Targets[0];
            path = target.Asset;
            var importer = target.Part?.IsImporter == true ? AssetImporter.GetAtPath(path) : null;
            asset = importer != null ? importer : References.Resolve(target, nameof(Object));
            var isSetting = path.StartsWith("ProjectSettings/", StringComparison.Ordinal);
            if (importer == null && !isSetting && !AssetDatabase.IsNativeAsset(asset))
                throw Invalid(ImportedAsset, ("path", path));
            if (importer != null && EditorUtility.IsDirty(importer))
                throw Refuse(Codes.UnsavedWork, UnappliedImportSettings, ("path", path));
            UnsavedWork.Refuse(new[] { path });
            assignment = new Assignment(asset, wanted.Values, site, Result);
            if (!isSetting && assignment.Misnames(AssetDatabase.LoadMainAssetAtPath(path), path))
                throw Invalid(RenamesFile);
            Files.Add(importer == null ? path : path + ".meta");
            (Result.Path, Result.Type) = (path, asset.GetType().Name);
        }

        public override void Apply(InverseLog log)
        {
            var before = Leaves.Of(asset, assignment.Fields);
            assignment.Apply(null);
            if (asset is AssetImporter importer)
            {
                importer.SaveAndReimport();
                return;
            }
            var isSame = Leaves.AreSame(before, Leaves.Of(asset, assignment.Fields));
            if (UnsavedAssets.Save(path, () => AssetDatabase.SaveAssetIfDirty(asset)) || isSame)
                return;
            using var serialized = new SerializedObject(asset);
            Leaves.Write(serialized, before);
            serialized.ApplyModifiedPropertiesWithoutUndo();
            EditorUtility.ClearDirty(asset);
            throw Refuse(Codes.WriteFailed, NotSaved, ("path", path));
        }

        public override void Report() => assignment.ReadBack();
    }
}
