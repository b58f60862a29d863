#nullable enable
using System;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    internal sealed class SetProperties : ObjectEdit
    {
        readonly Assignment assignment;

        public SetProperties(EditSite site, string target, ValueMap values)
            : base(site)
        {
            Subject = site.Target(target);
            assignment = new Assignment(Subject, values, Place, site.Lookup);
            if (assignment.Renames(Place.PrefabRoot))
                throw Invalid("A prefab's root has the name of its file. move_asset renames both.");
            var label = Place.Label(Subject);
            Changes.AddRange(assignment.Describe().Select(line => $"Set {label} {line}"));
        }

        public override void Apply(InverseLog log) => assignment.Apply(log);

        public override void Report(EditResult result) => result.Values = assignment.ReadBack();
    }

    /// <summary>For an object in an asset or a project setting, or an importer. Its file is saved at once.</summary>
    internal sealed class SetAssetProperties : ObjectEdit
    {
        readonly string path;
        readonly Object asset;
        readonly Assignment assignment;

        public SetAssetProperties(EditSite site, string target, ValueMap values)
            : base(site)
        {
            var (where, which) = References.Split(target);
            var importer = References.NamesImporter(which) ? AssetImporter.GetAtPath(where) : null;
            asset = importer != null ? importer : References.Resolve(target);
            path = where;
            var isSetting = path.StartsWith("ProjectSettings/", StringComparison.Ordinal);
            if (importer == null && !isSetting && !AssetDatabase.IsNativeAsset(asset))
                throw Invalid($"Unity makes {path} by importing it. Set its settings with the component \"importer\".");
            if (importer != null && EditorUtility.IsDirty(importer))
                throw new CommandException(Codes.UnsavedWork, $"A person has unapplied import settings for {path}.");
            UnsavedWork.Refuse(new[] { path });
            assignment = new Assignment(asset, values, null, null);
            if (!isSetting && assignment.Renames(AssetDatabase.LoadMainAssetAtPath(path)))
                throw Invalid("An asset has the name of its file. move_asset renames both.");
            Files.Add(importer == null ? path : path + ".meta");
            Changes.AddRange(assignment.Describe().Select(line => $"Set {target} {line}"));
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
            AssetDatabase.SaveAssetIfDirty(asset);
            if (!EditorUtility.IsDirty(asset))
                return;
            using var serialized = new SerializedObject(asset);
            Leaves.Write(serialized, before);
            serialized.ApplyModifiedPropertiesWithoutUndo();
            throw new CommandException(Codes.WriteFailed, $"Unity did not save {path}. Its console says why.");
        }

        public override void Report(EditResult result)
        {
            (result.Path, result.Type) = (path, asset.GetType().Name);
            result.Values = assignment.ReadBack();
        }
    }
}
