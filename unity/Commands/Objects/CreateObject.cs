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
        readonly NewUi? ui;
        readonly List<GivenComponent> components;
        readonly GameObject? parent;
        readonly GameObject? prefab;
        readonly UiPlacement? placement;
        readonly List<GameObject> made = new();
        readonly List<Assignment> assignments = new();

        public CreateObject(EditSite site, SceneEdit edit)
            : base(site)
        {
            (wanted, ui, components) = (edit.Create!, edit.Ui, edit.Components);
            var given = edit.Targets.Count == 0 ? null : site.GameObject(edit.Targets[0]);
            placement = ui == null ? null : new UiPlacement(Place, given, isCanvas: ui.Canvas.Count == 0);
            // A prefab has one root, and nothing that is beside it is saved.
            parent = placement?.Parent ?? given ?? Place.Scope.PrefabRoot;
            prefab = wanted.Prefab == "" ? null : References.LoadPrefab(wanted.Prefab);
            if (prefab != null && Place.IsPrefab)
                RefuseCycle(prefab, Place.Path);
            components.ForEach(one => TypeNames.Find(one.Type, typeof(Component)));
            var usualName = ui?.Parts[0].Name ?? prefab?.name ?? "GameObject";
            Result.Name = new[] { wanted.Name, wanted.Primitive, usualName }.First(one => one != "");
            if (parent != null)
                Result.Parent = Place.PathOf(parent);
            if (placement?.NeedsCanvas == true)
                Result.Items.Add(Result.Parent = (parent == null ? "" : Result.Parent + "/") + ui!.Canvas[0].Name);
            if (placement?.NeedsEventSystem == true)
                Result.Items.Add(ui!.EventSystem[0].Name);
        }

        public override void Apply(InverseLog log)
        {
            GameObject? canvas = null;
            try
            {
                if (placement?.NeedsCanvas == true)
                    canvas = Build(ui!.Canvas, parent, UiPlacement.Layer);
                Subject = MakeSubject(canvas ?? parent);
                if (placement?.NeedsEventSystem == true)
                    Build(ui!.EventSystem, null, 0);
                // What is under the new Canvas comes and goes with it.
                made.RemoveAll(one => canvas != null && one == Subject);
                made.ForEach(one => Undo.RegisterCreatedObjectUndo(one, "Create " + Result.Name));
            }
            catch
            {
                foreach (var one in made.Where(one => one != null))
                    UnityEngine.Object.DestroyImmediate(one);
                throw;
            }
            IsSubjectNew = true;
            made.ForEach(log.Made);
        }

        public override void Report() => assignments.ForEach(one => one.ReadBack());

        static Vector3? VectorOf(List<float> parts) =>
            parts.Count == 0 ? null : new Vector3(parts[0], parts[1], parts[2]);

        GameObject MakeSubject(GameObject? above)
        {
            var subject = Put(Make(), Result.Name, above);
            var transform = subject.transform;
            if (VectorOf(wanted.Position) is { } position)
                transform.localPosition = position;
            if (VectorOf(wanted.Rotation) is { } rotation)
                transform.localEulerAngles = rotation;
            if (VectorOf(wanted.Scale) is { } scale)
                transform.localScale = scale;
            RecordOverrides(subject);
            RecordOverrides(transform);
            if (ui != null)
                NewParts.Build(subject, ui.Parts, above != null ? above.layer : UiPlacement.Layer, Site);
            // The values may name the new objects by their paths.
            if (components.Count > 0)
                Site.Earlier.Paths.Update(made[0]);
            foreach (var (component, values) in NewParts.Add(subject, components))
            {
                assignments.Add(new Assignment(component, values, Site, Result));
                assignments.Last().Apply(null);
            }
            return subject;
        }

        GameObject Make() =>
            prefab != null ? (GameObject)PrefabUtility.InstantiatePrefab(prefab, Place.Scene)
            : wanted.Primitive == "" ? new GameObject("GameObject")
            : GameObject.CreatePrimitive((PrimitiveType)Enum.Parse(typeof(PrimitiveType), wanted.Primitive, true));

        GameObject Build(List<NewPart> parts, GameObject? above, int layer)
        {
            var root = Put(new GameObject(), parts[0].Name, above);
            NewParts.Build(root, parts, layer, Site);
            return root;
        }

        GameObject Put(GameObject fresh, string name, GameObject? above)
        {
            made.Add(fresh);
            if (fresh.scene != Place.Scene)
                SceneManager.MoveGameObjectToScene(fresh, Place.Scene);
            if (above != null)
                fresh.transform.SetParent(above.transform, false);
            fresh.name = name;
            return fresh;
        }
    }
}
