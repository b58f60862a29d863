#nullable enable
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    internal sealed class DuplicateObject : ObjectEdit
    {
        readonly GameObject original;
        readonly string name;

        public DuplicateObject(EditSite site, SceneEdit wanted)
            : base(site)
        {
            original = NotPrefabRoot(site.GameObject(wanted.Targets[0]));
            name = wanted.Duplicate!.Name;
            Result.Target = Place.PathOf(original);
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
                    : throw Refuse(Codes.EditorError, NotDone, ("verb", "duplicate"), ("name", original.name));
            }
            finally
            {
                Selection.objects = selected;
            }
        }
    }
}
