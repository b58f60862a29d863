#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Sceneward.Link;

namespace Sceneward.Commands
{
    /// <summary>Finds a type by the name that a snippet would use. Finding one runs none of its code.</summary>
    internal static class QueryTypes
    {
        const int MaxRemembered = 4096;
        const int MaxCandidates = 20;

        // The usings of src/compiler/snippet-source.ts. Unity's come first, so that Object means what it does there.
        static readonly string[] prefixes =
        {
            "",
            "UnityEngine.",
            "UnityEditor.",
            "UnityEngine.SceneManagement.",
            "UnityEditor.SceneManagement.",
            "System.",
            "System.Collections.Generic.",
            "System.Linq.",
            "System.Threading.Tasks.",
        };

        static readonly List<Assembly> assemblies = DomainAssemblies.Current.All.FindAll(assembly =>
            assembly != typeof(QueryTypes).Assembly
        );
        static readonly Dictionary<string, Type?> found = new();

        static Type? Nested(Type owner, string name) =>
            owner.GetNestedType(name, BindingFlags.Public | BindingFlags.NonPublic) is { } type && IsAccessible(type)
                ? type
                : null;

        public static Type? Find(string name)
        {
            if (found.TryGetValue(name, out var known))
                return known;
            if (found.Count == MaxRemembered)
                found.Clear();
            var type = prefixes
                .SelectMany(prefix => assemblies.Select(assembly => assembly.GetType(prefix + name)))
                .FirstOrDefault(one => one != null && IsAccessible(one));
            var dot = name.LastIndexOf('.');
            if (type == null && dot > 0 && Find(name.Substring(0, dot)) is { } owner)
                type = Nested(owner, name.Substring(dot + 1));
            return found[name] = type;
        }

        public static Type Get(string name) => Find(name) ?? throw NotFound(name);

        public static CommandException NotFound(string name)
        {
            var parts = name.Split('.');
            var candidates = assemblies
                .Where(assembly => !DomainAssemblies.IsFromDotNet(assembly))
                .SelectMany(TypesOf)
                .Where(type => parts.Contains(type.Name, StringComparer.OrdinalIgnoreCase) && IsAccessible(type))
                .Select(type => type.FullName!.Replace('+', '.'))
                .Take(MaxCandidates);
            return new CommandException(Codes.TypeNotFound, $"{name} does not start with a type's name.", candidates);
        }

        static bool IsAccessible(Type type) => type.IsVisible || DomainAssemblies.IsFromProject(type.Assembly);

        static IEnumerable<Type> TypesOf(Assembly assembly)
        {
            try
            {
                return assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException partly)
            {
                return partly.Types.OfType<Type>();
            }
        }
    }
}
