#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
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

        public static IList<Type> GetTypesDerivedFrom<T>() => GetTypesDerivedFrom(typeof(T));

        public static IList<Type> GetTypesDerivedFrom(Type parentType) =>
            Types.Where(type => type != parentType && parentType.IsAssignableFrom(type)).ToArray();
    }
}
