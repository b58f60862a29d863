#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using UnityEditor;
using static Sceneward.Commands.Refusals;
using static Sceneward.Protocol.FailureReason;

namespace Sceneward.Commands
{
    internal static class TypeNames
    {
        static HashSet<string>? objectTypes;

        public static bool IsObjectType(string name) =>
            (
                objectTypes ??= new HashSet<string>(
                    TypeCache.GetTypesDerivedFrom<UnityEngine.Object>().Select(type => type.Name)
                )
            ).Contains(name);

        /// <summary>The one type of this short or full name that is a <paramref name="kind"/> and can be made.</summary>
        public static Type Find(string name, Type kind)
        {
            var all = TypeCache.GetTypesDerivedFrom(kind).Append(kind).ToList();
            List<Type> Named(Func<Type, string?> nameOf, StringComparison comparison) =>
                all.FindAll(type => string.Equals(nameOf(type)?.Replace('+', '.'), name.Replace('+', '.'), comparison));
            var found = Named(type => type.FullName, StringComparison.Ordinal);
            if (found.Count == 0)
                found = Named(type => type.Name, StringComparison.Ordinal);
            if (found.Count == 0)
                found = Named(type => type.Name, StringComparison.OrdinalIgnoreCase);
            if (found.Count > 1)
                throw Refuse(Codes.Ambiguous, SeveralTypes, ("name", name))
                    .Offering(found.Select(type => type.FullName!));
            var near = all.Where(type => type.Name.IndexOf(name, StringComparison.OrdinalIgnoreCase) >= 0);
            if (found.Count == 0)
                throw Refuse(Codes.TypeNotFound, NoSuchType, ("kind", kind.Name), ("name", name))
                    .Offering(near.Select(type => type.FullName!).Take(10));
            var canBeMade = !found[0].IsAbstract && !found[0].ContainsGenericParameters;
            return canBeMade ? found[0] : throw Invalid(AbstractType, ("type", found[0].Name));
        }

        /// <summary>From SerializedProperty's "Assembly Namespace.Outer/Inner".</summary>
        public static Type? OfManagedReference(string name) =>
            name.IndexOf(' ') is var space and > 0
                ? Type.GetType($"{name.Substring(space + 1).Replace('/', '+')}, {name.Substring(0, space)}")
                : null;
    }
}
