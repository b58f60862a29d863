#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Standin;

namespace UnityEditor
{
    public static partial class TypeCache
    {
        static Type[] types;

        static Type[] Types =>
            types ??= new[] { typeof(UnityEngine.Object).Assembly, typeof(TypeCache).Assembly }
                .Concat(Wrappers.ScriptAssemblies)
                .SelectMany(assembly => assembly.GetTypes())
                .ToArray();

        public static IList<MethodInfo> GetMethodsWithAttribute<T>()
            where T : Attribute
        {
            const BindingFlags any =
                BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
            // Unity looks these up in an index. Reflection is slow, so assemblies that can't name the attribute are skipped.
            var home = typeof(T).Assembly;
            return Types
                .GroupBy(type => type.Assembly)
                .Where(types =>
                    types.Key == home
                    || types.Key.GetReferencedAssemblies().Any(name => name.Name == home.GetName().Name)
                )
                .SelectMany(types => types)
                .SelectMany(type => type.GetMethods(any | BindingFlags.DeclaredOnly))
                .Where(method => method.IsDefined(typeof(T), false))
                .ToArray();
        }

        public static IList<Type> GetTypesDerivedFrom<T>() => GetTypesDerivedFrom(typeof(T));

        public static IList<Type> GetTypesDerivedFrom(Type parentType) =>
            Types.Where(type => type != parentType && parentType.IsAssignableFrom(type)).ToArray();
    }
}
