#nullable enable
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;

namespace Sceneward.Commands
{
    internal sealed class DuplicateObject : ObjectEdit
    {
        readonly GameObject original;
        readonly string name;

        public DuplicateObject(EditSite site, string target, NewName wanted)
            : base(site)
        {
            original = NotPrefabRoot(site.GameObject(target), "duplicated");
            name = wanted.Name;
            Changes.Add($"Duplicate {Place.PathOf(original)}{(name == "" ? "" : " as " + name)}");
        }

        public override void Apply(InverseLog log)
        {
            var copy = Duplicate();
            if (name != "")
            {
                Undo.RecordObject(copy, "Rename");
                copy.name = name;
                RecordOverrides(copy);
            }
            (Subject, IsSubjectNew) = (copy, true);
            log.Made(copy);
        }

        public override void Report(EditResult result) => ReportPlacement(((GameObject)Subject!).transform, result);

        // Edit > Duplicate. Object.Instantiate would cut the links to prefabs, and 2022.3 has no third way.
        GameObject Duplicate()
        {
            var selected = Selection.objects;
            try
            {
                Selection.objects = new Object[] { original };
                Unsupported.DuplicateGameObjectsUsingPasteboard();
                var copy = Selection.gameObjects.FirstOrDefault();
                return copy != null && copy != original && copy.scene == original.scene
                    ? copy
                    : throw new CommandException(Codes.EditorError, $"Unity did not duplicate {original.name}.");
            }
            finally
            {
                Selection.objects = selected;
            }
        }
    }
}
