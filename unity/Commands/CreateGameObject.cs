#nullable enable
using System;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Vector3 = UnityEngine.Vector3;
using WireVector = Sceneward.Protocol.Vector3;

namespace Sceneward.Commands
{
    internal static class CreateGameObject
    {
        public static CreateGameObjectReply Run(CreateGameObjectRequest request, ObjectIds ids)
        {
            var (scope, parent) = Place(request, ids);
            var make = Maker(request, scope);
            var position = ToUnity(request.Position, "position");
            var rotation = ToUnity(request.Rotation, "rotation");
            var scale = ToUnity(request.Scale, "scale");

            return UndoGroup.Run("Create GameObject", () =>
            {
                var made = make();
                var transform = made.transform;
                try
                {
                    if (made.scene != scope.Scene)
                        SceneManager.MoveGameObjectToScene(made, scope.Scene);
                    if (parent != null)
                        transform.SetParent(parent.transform, false);
                    if (request.Name != "")
                        made.name = request.Name;
                    if (position != null)
                        transform.localPosition = position.Value;
                    if (rotation != null)
                        transform.localEulerAngles = rotation.Value;
                    if (scale != null)
                        transform.localScale = scale.Value;
                    if (PrefabUtility.IsPartOfPrefabInstance(made))
                    {
                        PrefabUtility.RecordPrefabInstancePropertyModifications(made);
                        PrefabUtility.RecordPrefabInstancePropertyModifications(transform);
                    }
                    Undo.RegisterCreatedObjectUndo(made, "Create " + made.name);
                }
                catch
                {
                    UnityEngine.Object.DestroyImmediate(made);
                    throw;
                }
                var temporary = EditorApplication.isPlaying && scope.Stage == null;
                if (!EditorApplication.isPlaying)
                    EditorSceneManager.MarkSceneDirty(scope.Scene);
                return new CreateGameObjectReply
                {
                    Id = ids.OfCreated(scope, made),
                    Name = made.name,
                    Path = scope.PathOf(made),
                    Scene = scope.Path,
                    Position = ToWire(transform.localPosition),
                    Rotation = ToWire(transform.localEulerAngles),
                    Scale = ToWire(transform.localScale),
                    Temporary = temporary,
                };
            });
        }

        static (SceneScope Scope, GameObject? Parent) Place(CreateGameObjectRequest request, ObjectIds ids)
        {
            if (request.Parent != "")
                return ids.Find(request.Parent, request.Scene);
            var scopes = SceneScope.Select(request.Scene);
            var scope = scopes.Find(one => one.Scene == SceneManager.GetActiveScene())
                ?? scopes.FirstOrDefault()
                ?? throw new CommandException(Codes.SceneNotOpen, "No scene is loaded.");
            // A prefab has one root, and Prefab Mode saves nothing that is beside it.
            return (scope, scope.Stage != null ? scope.Stage.prefabContentsRoot : null);
        }

        static Func<GameObject> Maker(CreateGameObjectRequest request, SceneScope scope)
        {
            switch (request.SourceCase)
            {
                case CreateGameObjectRequest.SourceOneofCase.Primitive:
                    var names = Enum.GetNames(typeof(PrimitiveType));
                    if (!names.Contains(request.Primitive, StringComparer.OrdinalIgnoreCase))
                        throw Invalid($"\"{request.Primitive}\" is not one of {string.Join(", ", names)}.");
                    var primitive = (PrimitiveType)
                        Enum.Parse(typeof(PrimitiveType), request.Primitive, ignoreCase: true);
                    return () => GameObject.CreatePrimitive(primitive);
                case CreateGameObjectRequest.SourceOneofCase.Prefab:
                    var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(request.Prefab);
                    if (prefab == null)
                        throw new CommandException(
                            Codes.AssetNotFound,
                            $"Unity has no prefab or model at {request.Prefab}."
                        );
                    // Saving such a prefab fails, with a dialog.
                    if (scope.Stage != null && Contains(prefab, scope.Path))
                        throw Invalid(
                            $"{request.Prefab} can't be put in {scope.Path}, which would then contain itself."
                        );
                    return () => (GameObject)PrefabUtility.InstantiatePrefab(prefab, scope.Scene);
                default:
                    return () => new GameObject("GameObject");
            }
        }

        static bool Contains(GameObject prefab, string path)
        {
            foreach (var part in prefab.GetComponentsInChildren<Transform>(includeInactive: true))
                for (var source = part; source != null; source = PrefabUtility.GetCorrespondingObjectFromSource(source))
                    if (AssetDatabase.GetAssetPath(source) == path)
                        return true;
            return false;
        }

        static Vector3? ToUnity(WireVector? vector, string name)
        {
            if (vector == null)
                return null;
            if (new[] { vector.X, vector.Y, vector.Z }.Any(part => float.IsNaN(part) || float.IsInfinity(part)))
                throw Invalid($"The {name} is not finite.");
            return new Vector3(vector.X, vector.Y, vector.Z);
        }

        static WireVector ToWire(Vector3 vector) =>
            new()
            {
                X = vector.x,
                Y = vector.y,
                Z = vector.z,
            };

        static CommandException Invalid(string message) => new(Codes.InvalidArgument, message);
    }
}
