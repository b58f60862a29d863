#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Finds the objects that parsed references name.</summary>
    internal static class References
    {
        static readonly string[] builtInFiles = { "Library/unity default resources", "Resources/unity_builtin_extra" };

        public static bool IsAsset(ObjectRef reference) =>
            reference.Asset != "" || reference.Guid != "" || reference.IsBuiltIn;

        /// <param name="typeName">The short name of the type that is wanted, which picks a component or sub-asset.</param>
        /// <param name="inScene">Finds a GameObject or component. Without it only assets are found.</param>
        public static Object Resolve(ObjectRef reference, string typeName, Func<ObjectRef, Object>? inScene = null)
        {
            if (typeName == nameof(Shader) && ShaderNameIn(reference) is { } name)
                return MaterialProperties.FindShader(name);
            if (inScene == null || IsAsset(reference))
                return Choose(InAsset(reference).FindAll(one => one != null), reference, typeName);
            try
            {
                var found = inScene(reference);
                return found is Component && reference.Part == null && IsA(found, typeName)
                    ? found
                    : Choose(WithComponents(OwnerOf(found)!), reference, typeName);
            }
            catch (CommandException first) when (reference.Otherwise != null)
            {
                try
                {
                    return Resolve(reference.Otherwise, typeName, inScene);
                }
                catch (CommandException second) when (second.Reply.Failure!.Reason == NoSuchObject)
                {
                    throw first;
                }
            }
        }

        /// <summary>The text that names this object in an edit. Inverses store it, so it is made here.</summary>
        public static string Spell(Object target, Place? place)
        {
            var owner = OwnerOf(target);
            var which = target is Component ? "::" + Which(target, WithComponents(owner!)) : "";
            if (!EditorUtility.IsPersistent(target))
                return owner == null ? target.name : $"/{place?.PathOf(owner) ?? owner.name}{which}";
            var path = AssetDatabase.GetAssetPath(target);
            if (builtInFiles.Contains(path))
                return "built-in::" + target.name;
            if (AssetDatabase.LoadMainAssetAtPath(path) == (owner != null ? owner : target))
                return path + which;
            return $"{path}::{(owner == null && target.name != "" ? target.name : FileIdText(target))}";
        }

        /// <summary>Its type, with an index if it is not the only one of its kind.</summary>
        public static string Which(Object target, List<Object> among)
        {
            var name = target.GetType().Name;
            var alike = among.FindAll(one => IsA(one, name));
            return alike.Count > 1 ? $"{name}[{alike.IndexOf(target)}]" : name;
        }

        public static GameObject? OwnerOf(Object target) =>
            target is Component component ? component.gameObject : target as GameObject;

        public static long FileIdOf(Object asset) =>
            AssetDatabase.TryGetGUIDAndLocalFileIdentifier(asset, out string _, out long fileId) ? fileId : 0;

        public static List<Object> WithComponents(GameObject owner) =>
            SceneScope.ComponentsOf(owner).Where(one => one != null).Prepend<Object>(owner).ToList();

        public static bool IsA(Object target, string typeName)
        {
            for (var type = target.GetType(); type != null; type = type.BaseType)
                if (Same(type.Name, typeName) || Same(type.FullName, typeName))
                    return true;
            return false;
        }

        // A name such as "Unlit/Color" reads like a hierarchy path. After "built-in::" a number is a fileID.
        static string? ShaderNameIn(ObjectRef reference) =>
            !IsAsset(reference) ? reference.Text
            : reference.IsBuiltIn && !long.TryParse(reference.Part?.Text, out _) ? reference.Part?.Text
            : null;

        static bool Same(string? one, string other) => string.Equals(one, other, StringComparison.OrdinalIgnoreCase);

        static string FileIdText(Object asset) => FileIdOf(asset).ToString(CultureInfo.InvariantCulture);

        /// <summary>The main object comes first. A missing script is a null.</summary>
        public static List<Object> InAsset(ObjectRef reference)
        {
            if (reference.IsBuiltIn)
                return builtInFiles.SelectMany(AssetDatabase.LoadAllAssetsAtPath).ToList();
            var path =
                reference.Guid != "" ? AssetDatabase.GUIDToAssetPath(reference.Guid)
                : reference.Asset != "" ? reference.Asset
                : reference.Text;
            UnsavedAssets.Watch(path);
            // A scene's objects can't be loaded as assets.
            var isScene = path.EndsWith(".unity", StringComparison.OrdinalIgnoreCase);
            var objects = isScene ? new List<Object>() : AssetDatabase.LoadAllAssetsAtPath(path).ToList();
            if (AssetDatabase.LoadMainAssetAtPath(path) is var main && main != null)
            {
                objects.Remove(main);
                objects.Insert(0, main);
            }
            return objects.Count > 0
                ? objects
                : throw Refuse(Codes.AssetNotFound, NoSuchAsset, ("kind", "asset"), ("path", reference.Text));
        }

        public static GameObject LoadPrefab(string path) =>
            AssetDatabase.LoadAssetAtPath<GameObject>(path) is var prefab && prefab != null
                ? prefab
                : throw Refuse(Codes.AssetNotFound, NoSuchAsset, ("kind", "prefab"), ("path", path));

        static Object Choose(List<Object> all, ObjectRef reference, string typeName)
        {
            var part = reference.Part;
            if (part == null && !reference.IsBuiltIn && all.Count > 0 && IsA(all[0], typeName))
                return all[0];
            // In a prefab, a type names a component of its root before one of a child.
            var nearest = all.FirstOrDefault() is GameObject root ? WithComponents(root) : all;
            var named = part == null ? nearest.FindAll(one => IsA(one, typeName)) : Matching(nearest, part, typeName);
            if (named.Count == 0 && part != null)
                named = Matching(all, part, typeName);
            var fitting = named.FindAll(one => IsA(one, typeName));
            if (fitting.Count == 1)
                return fitting[0];

            string NameOf(Object one) =>
                OwnerOf(one) == null && all.Count(other => other.name == one.name) == 1 ? one.name
                : nearest.Contains(one) ? Which(one, nearest)
                : FileIdText(one);
            var (holder, wanted) = (("holder", reference.Text), ("part", part?.Text ?? typeName));
            if (fitting.Count > 1)
                throw Refuse(Codes.Ambiguous, SeveralParts, holder, wanted, ("count", $"{fitting.Count}"))
                    .Offering(fitting.Select(NameOf));
            if (named.Count > 0)
                throw Invalid(PartOfWrongType, holder, wanted, ("type", named[0].GetType().Name), ("needed", typeName));
            throw Refuse(Codes.ObjectNotFound, NoSuchPart, holder, wanted).Offering(nearest.Select(NameOf));
        }

        static List<Object> Matching(List<Object> objects, ObjectPart part, string typeName)
        {
            var named = objects.FindAll(one =>
                EditorUtility.IsPersistent(one)
                && ((one is not Component && one.name == part.Text) || FileIdText(one) == part.Text)
            );
            // A prefab's root often has the name of its script.
            var isScript = objects.Exists(one => one is Component && IsA(one, part.Text));
            if (named.Exists(one => IsA(one, typeName)) && !isScript)
                return named;
            var typed = objects.FindAll(one => IsA(one, part.Type));
            if (part.HasIndex)
                typed = typed.Skip((int)part.Index).Take(1).ToList();
            return typed.Exists(one => IsA(one, typeName)) || named.Count == 0 ? typed : named;
        }
    }
}
