#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor.Search;

namespace Sceneward.Compat
{
    internal static class SearchErrors
    {
        // A context takes errors publicly, and gives them out only internally (SearchContext.cs, 2022.3 to 6000.7).
        static readonly MethodInfo? getAll = typeof(SearchContext).GetMethod(
            "GetAllErrors",
            Internals.AnyAccess | BindingFlags.Instance,
            null,
            Type.EmptyTypes,
            null
        );

        public static IEnumerable<string> Of(SearchContext context) =>
            getAll?.Invoke(context, null) is IEnumerable<SearchQueryError> errors
                ? errors.Select(error => error.reason).Distinct()
                : Enumerable.Empty<string>();
    }
}
