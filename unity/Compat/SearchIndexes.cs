#nullable enable
using System;
using System.Collections;
using System.Linq;
using UnityEditor.Search;

namespace Sceneward.Compat
{
    /// <summary>
    /// The state of Unity Search's asset indexes, which is internal (SearchDatabase.cs, 2022.3 to 6000.7). A search waits
    /// for an index that is being built, does not wait for an update, and finds nothing if there is no index.
    /// </summary>
    internal static class SearchIndexes
    {
        static readonly Type? type = typeof(SearchService).Assembly.GetType("UnityEditor.Search.SearchDatabase");
        static readonly Func<IEnumerable>? all = Internals.Bind<Func<IEnumerable>>(type, "EnumerateAll");

        /// <summary>Whether there is an index, and it has every change that Unity has imported.</summary>
        public static bool AreCurrent
        {
            get
            {
                if (all == null || type!.GetProperty("updating") == null)
                    throw Internals.Missing("SearchDatabase that we know", "Unity Search can't be used for assets");
                var indexes = All();
                // The first releases of 2022.3 have no needsUpdate.
                return indexes.Length > 0
                    && !SearchMonitor.pending
                    && !indexes.Any(index => Is(index, "updating") || Is(index, "needsUpdate"));
            }
        }

        static object[] All()
        {
            try
            {
                return all!().Cast<object>().ToArray();
            }
            catch (ArgumentOutOfRangeException)
            {
                // 6000.7 takes the first of an empty list when play mode keeps it from making an index.
                return Array.Empty<object>();
            }
        }

        static bool Is(object index, string property) => type!.GetProperty(property)?.GetValue(index) is true;
    }
}
