#nullable enable
using System;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Vector3 = UnityEngine.Vector3;

namespace Sceneward.Commands
{
    internal sealed class CreateObject : ObjectEdit
    {
        readonly string name;
        readonly GameObject? parent;
        readonly Func<GameObject> make;
        readonly (Vector3? Position, Vector3? Rotation, Vector3? Scale) placement;

        public CreateObject(EditSite site, string parent, NewObject wanted)
            : base(site)
        {
            // A prefab has one root, and nothing that is beside it is saved.
            this.parent = parent == "" ? Place.PrefabRoot : site.GameObject(parent);
            (make, name) = Maker(wanted);
            name = wanted.Name == "" ? name : wanted.Name;
            placement = (
                ToUnity(wanted.Position, "position"),
                ToUnity(wanted.Rotation, "rotation"),
                ToUnity(wanted.Scale, "scale")
            );
            Changes.Add($"Create {(this.parent == null ? "" : Place.PathOf(this.parent) + "/")}{name}");
        }

        public override void Apply(InverseLog log)
        {
            var made = make();
            var transform = made.transform;
            try
            {
                if (made.scene != Place.Scene)
                    SceneManager.MoveGameObjectToScene(made, Place.Scene);
                if (parent != null)
                    transform.SetParent(parent.transform, false);
                made.name = name;
                if (placement.Position is { } position)
                    transform.localPosition = position;
                if (placement.Rotation is { } rotation)
                    transform.localEulerAngles = rotation;
                if (placement.Scale is { } scale)
                    transform.localScale = scale;
                RecordOverrides(made);
                RecordOverrides(transform);
                Undo.RegisterCreatedObjectUndo(made, "Create " + name);
            }
            catch
            {
                UnityEngine.Object.DestroyImmediate(made);
                throw;
            }
            (Subject, IsSubjectNew) = (made, true);
            log.Made(made);
        }

        public override void Report(EditResult result) => ReportPlacement(((GameObject)Subject!).transform, result);

        (Func<GameObject> Make, string Name) Maker(NewObject wanted)
        {
            if (wanted.Primitive != "" && wanted.Prefab != "")
                throw Invalid("Give primitive or prefab, not both.");
            if (wanted.Primitive != "")
                return Enum.TryParse(wanted.Primitive, ignoreCase: true, out PrimitiveType primitive)
                    ? (() => GameObject.CreatePrimitive(primitive), primitive.ToString())
                    : throw Invalid($"\"{wanted.Primitive}\" is no primitive.");
            if (wanted.Prefab == "")
                return (() => new GameObject("GameObject"), "GameObject");
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(wanted.Prefab);
            if (prefab == null)
                throw new CommandException(Codes.AssetNotFound, $"Unity has no prefab or model at {wanted.Prefab}.");
            // Saving such a prefab fails, with a dialog.
            if (Place.IsPrefab && Contains(prefab, Place.Path))
                throw Invalid($"{wanted.Prefab} can't be put in {Place.Path}, which would then contain itself.");
            return (() => (GameObject)PrefabUtility.InstantiatePrefab(prefab, Place.Scene), prefab.name);
        }
    }
}
