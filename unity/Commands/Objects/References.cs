#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Sceneward.Link;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Finds a GameObject or component by its id or hierarchy path.</summary>
    internal delegate Object SceneLookup(string reference);

    /// <summary>
    /// The one way to name an object: WHERE or WHERE::WHICH. WHERE is an id, a hierarchy path, an asset's path or GUID,
    /// or "built-in". WHICH is a type, a type with an index among its like, or a sub-asset's name or file id.
    /// </summary>
    internal static class References
    {
        const string Separator = "::";
        const string BuiltIn = "built-in";
        const int MaxCandidates = 20;

        static readonly string[] builtInFiles = { "Library/unity default resources", "Resources/unity_builtin_extra" };
        static readonly Regex assetPath = new(@"^(Assets|Packages|ProjectSettings)/.*\.\w+$", RegexOptions.IgnoreCase);
        static readonly Regex guid = new("^[0-9a-fA-F]{32}$");
        static readonly Regex indexed = new(@"^(.+)\[([0-9]{1,6})\]$");

        /// <param name="typeName">The short name of the type that is wanted, which picks a component or sub-asset.</param>
        /// <param name="inScene">Without it only assets are found.</param>
        public static Object Resolve(string reference, string typeName = "Object", SceneLookup? inScene = null)
        {
            var (where, which) = Split(reference);
            var path = guid.IsMatch(where) ? AssetDatabase.GUIDToAssetPath(where.ToLowerInvariant()) : where;
            if (inScene == null || where == BuiltIn || path != where || assetPath.IsMatch(path))
                return Choose(InAsset(path, where), which, typeName, where);

            Object found;
            try
            {
                found = inScene(where);
            }
            catch (CommandException error) when (which != "" && error.Reply.Failure!.Code == Codes.ObjectNotFound)
            {
                // A name may hold the separator itself.
                (found, where, which) = (inScene(reference), reference, "");
            }
            if (found is Component component && which == "" && IsA(component, typeName))
                return component;
            return Choose(WithComponents(OwnerOf(found)!), which, typeName, where);
        }

        /// <summary>What Resolve takes for this object.</summary>
        public static string Spell(Object target, Func<GameObject, string> pathOf)
        {
            var owner = OwnerOf(target);
            var which = target is Component ? Separator + Which(target, WithComponents(owner!)) : "";
            if (!EditorUtility.IsPersistent(target))
                return owner == null ? target.name : $"/{pathOf(owner)}{which}";
            var path = AssetDatabase.GetAssetPath(target);
            if (builtInFiles.Contains(path))
                return BuiltIn + Separator + target.name;
            if (AssetDatabase.LoadMainAssetAtPath(path) == (owner != null ? owner : target))
                return path + which;
            if (owner == null && target.name != "")
                return path + Separator + target.name;
            return path + Separator + FileIdOf(target).ToString(CultureInfo.InvariantCulture);
        }

        /// <summary>Its type, with an index if it is not the only one of its kind.</summary>
        public static string Which(Object target, List<Object> among)
        {
            var name = target.GetType().Name;
            var alike = among.FindAll(one => IsA(one, name));
            return alike.Count > 1 ? $"{name}[{alike.IndexOf(target)}]" : name;
        }

        public static (string Where, string Which) Split(string reference)
        {
            var at = reference.LastIndexOf(Separator, StringComparison.Ordinal);
            return at < 0 ? (reference, "") : (reference.Substring(0, at), reference.Substring(at + Separator.Length));
        }

        public static bool NamesImporter(string which) =>
            which.EndsWith("importer", StringComparison.OrdinalIgnoreCase);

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

        static bool Same(string? one, string other) => string.Equals(one, other, StringComparison.OrdinalIgnoreCase);

        // The main object comes first.
        static List<Object> InAsset(string path, string typed)
        {
            if (path == BuiltIn)
                return builtInFiles.SelectMany(AssetDatabase.LoadAllAssetsAtPath).Where(one => one != null).ToList();
            var main = AssetDatabase.LoadMainAssetAtPath(path);
            var objects = path.EndsWith(".unity", StringComparison.OrdinalIgnoreCase)
                ? new List<Object>()
                : AssetDatabase.LoadAllAssetsAtPath(path).Where(one => one != null).ToList();
            if (main != null)
            {
                objects.Remove(main);
                objects.Insert(0, main);
            }
            return objects.Count > 0
                ? objects
                : throw new CommandException(Codes.AssetNotFound, $"Unity has no asset at {typed}.");
        }

        static Object Choose(List<Object> all, string which, string typeName, string where)
        {
            if (which == "" && where != BuiltIn && IsA(all[0], typeName))
                return all[0];
            // In a prefab, a type names a component of its root before one of a child.
            var nearest = all[0] is GameObject root ? WithComponents(root) : all;
            var named = Matching(nearest, which, typeName);
            if (named.Count == 0 && which != "")
                named = Matching(all, which, typeName);
            var fitting = named.FindAll(one => IsA(one, typeName));
            if (fitting.Count == 1)
                return fitting[0];

            IEnumerable<string> Listed(List<Object> objects) =>
                objects
                    .Take(MaxCandidates)
                    .Select(one =>
                        where
                        + Separator
                        + (
                            OwnerOf(one) == null && all.Count(other => other.name == one.name) == 1 ? one.name
                            : nearest.Contains(one) ? Which(one, nearest)
                            : FileIdOf(one).ToString(CultureInfo.InvariantCulture)
                        )
                    );
            var wanted = which == "" ? typeName : which;
            if (fitting.Count > 1)
                throw new CommandException(
                    Codes.Ambiguous,
                    $"{fitting.Count} objects in {where} match {wanted}.",
                    Listed(fitting)
                );
            if (named.Count > 0)
                throw new CommandException(
                    Codes.InvalidArgument,
                    $"{where}{Separator}{which} is a {named[0].GetType().Name}, where a {typeName} is needed."
                );
            throw new CommandException(Codes.ObjectNotFound, $"{where} has no {wanted}.", Listed(nearest));
        }

        static List<Object> Matching(List<Object> objects, string which, string typeName)
        {
            if (which == "")
                return objects.FindAll(one => IsA(one, typeName));
            var named = objects.FindAll(one =>
                EditorUtility.IsPersistent(one)
                && (
                    (one is not Component && one.name == which)
                    || FileIdOf(one).ToString(CultureInfo.InvariantCulture) == which
                )
            );
            // A prefab's root often has the name of its script.
            if (named.Exists(one => IsA(one, typeName)) && !objects.Exists(one => one is Component && IsA(one, which)))
                return named;
            var match = indexed.Match(which);
            var typed = objects.FindAll(one => IsA(one, match.Success ? match.Groups[1].Value : which));
            if (match.Success)
                typed = typed.Skip(int.Parse(match.Groups[2].Value, CultureInfo.InvariantCulture)).Take(1).ToList();
            return typed.Exists(one => IsA(one, typeName)) || named.Count == 0 ? typed : named;
        }
    }
}
