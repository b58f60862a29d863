#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    internal sealed class CreateObject : ObjectEdit
    {
        readonly NewObject wanted;
        readonly GameObject? parent;
        readonly GameObject? prefab;

        public CreateObject(EditSite site, SceneEdit edit)
            : base(site)
        {
            wanted = edit.Create!;
            // A prefab has one root, and nothing that is beside it is saved.
            parent = edit.Targets.Count == 0 ? Place.Scope.PrefabRoot : site.GameObject(edit.Targets[0]);
            prefab = wanted.Prefab == "" ? null : References.LoadPrefab(wanted.Prefab);
            if (prefab != null && Place.IsPrefab)
                RefuseCycle(prefab, Place.Path);
            Result.Name = new[] { wanted.Name, wanted.Primitive, prefab?.name ?? "GameObject" }.First(one => one != "");
            if (parent != null)
                Result.Parent = Place.PathOf(parent);
        }

        public override void Apply(InverseLog log)
        {
            var made = Make();
            var transform = made.transform;
            try
            {
                if (made.scene != Place.Scene)
                    SceneManager.MoveGameObjectToScene(made, Place.Scene);
                if (parent != null)
                    transform.SetParent(parent.transform, false);
                made.name = Result.Name;
                if (VectorOf(wanted.Position) is { } position)
                    transform.localPosition = position;
                if (VectorOf(wanted.Rotation) is { } rotation)
                    transform.localEulerAngles = rotation;
                if (VectorOf(wanted.Scale) is { } scale)
                    transform.localScale = scale;
                RecordOverrides(made);
                RecordOverrides(transform);
                Undo.RegisterCreatedObjectUndo(made, "Create " + Result.Name);
            }
            catch
            {
                UnityEngine.Object.DestroyImmediate(made);
                throw;
            }
            (Subject, IsSubjectNew) = (made, true);
            log.Made(made);
        }

        static Vector3? VectorOf(List<float> parts) =>
            parts.Count == 0 ? null : new Vector3(parts[0], parts[1], parts[2]);

        GameObject Make() =>
            prefab != null ? (GameObject)PrefabUtility.InstantiatePrefab(prefab, Place.Scene)
            : wanted.Primitive == "" ? new GameObject("GameObject")
            : GameObject.CreatePrimitive((PrimitiveType)Enum.Parse(typeof(PrimitiveType), wanted.Primitive, true));
    }
}
