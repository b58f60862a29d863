#nullable disable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Standin;
using UnityEditor.SceneManagement;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor.Search
{
    [Flags]
    public enum SearchFlags
    {
        None = 0,
        Sorted = 1 << 1,
        Default = Sorted,
    }

    public class SearchProvider
    {
        public int priority;
        public bool active = true;
        public string filterId;
        public bool isExplicitProvider;

        internal Func<IEnumerable<SearchItem>> candidates;

        public SearchProvider(string id, string displayName) => (this.id, name) = (id, displayName);

        public string id { get; }
        public string name { get; }
    }

    public class SearchItem
    {
        public readonly string id;
        public int score;
        public string label;
        public SearchProvider provider;

        internal string path = "";
        internal Func<Object> load = () => null;

        public SearchItem(string _id) => id = _id;

        public string GetLabel(SearchContext context, bool stripHTML = false) => label;

        public Object ToObject() => load();
    }

    public class SearchQueryError
    {
        internal SearchQueryError(string reason) => this.reason = reason;

        public string reason { get; }
    }

    public class SearchContext : IDisposable
    {
        internal readonly List<SearchQueryError> errors = new List<SearchQueryError>();
        internal List<SearchProvider> chosen;
        internal string query;
        internal bool disposed;

        internal SearchContext() { }

        public IEnumerable<SearchProvider> providers => chosen;
        public string searchQuery => query;

        internal IEnumerable<SearchQueryError> GetAllErrors() => errors;

        public void Dispose() => disposed = true;
    }

    public static class SearchService
    {
        public static List<SearchProvider> Providers { get; } =
            new List<SearchProvider>
            {
                new SearchProvider("asset", "Project")
                {
                    priority = 25,
                    filterId = "p:",
                    candidates = () => ItemsOf(SearchDatabase.Default.Paths),
                },
                new SearchProvider("find", "Files")
                {
                    priority = 25,
                    filterId = "find:",
                    isExplicitProvider = true,
                    candidates = AssetItems,
                },
                new SearchProvider("scene", "Hierarchy")
                {
                    priority = 50,
                    filterId = "h:",
                    candidates = SceneItems,
                },
                new SearchProvider("menu", "Menus")
                {
                    priority = 80,
                    filterId = "m:",
                    candidates = MenuItems,
                },
                new SearchProvider("adb", "Asset Database")
                {
                    priority = 2500,
                    filterId = "adb:",
                    active = false,
                    candidates = AssetItems,
                },
            };

        static IEnumerable<SearchItem> AssetItems() => ItemsOf(Native.Get(AssetIndex.Paths));

        static IEnumerable<SearchItem> ItemsOf(IEnumerable<string> paths) =>
            paths
                .Where(path => path.StartsWith("Assets/"))
                .Select(path => new SearchItem($"GlobalObjectId_V1-1-{AssetDatabase.AssetPathToGUID(path)}-0-0")
                {
                    label = Path.GetFileName(path),
                    path = path,
                    load = () => AssetDatabase.LoadMainAssetAtPath(path),
                });

        static IEnumerable<SearchItem> SceneItems()
        {
            var stage = PrefabStageUtility.GetCurrentPrefabStage();
            var all =
                stage != null
                    ? stage.prefabContentsRoot.GetComponentsInChildren<Transform>(true).Select(each => each.gameObject)
                    : Native.Get(GameObjects.InOpenScenes).Select(Wrappers.Of<GameObject>);
            return all.Select(each => new SearchItem(each.id.ToString()) { label = each.name, load = () => each });
        }

        static IEnumerable<SearchItem> MenuItems() => Menu.Paths.Select(path => new SearchItem(path) { label = path });

        public static SearchContext CreateContext(string searchText) =>
            Create(Providers.Where(provider => provider.active), searchText, false);

        public static SearchContext CreateContext(
            IEnumerable<string> providerIds,
            string searchText = "",
            SearchFlags flags = SearchFlags.Default
        ) => Create(Providers.Where(provider => providerIds.Contains(provider.id)), searchText, true);

        static SearchContext Create(IEnumerable<SearchProvider> providers, string text, bool named)
        {
            Native.RequireMainThread(nameof(CreateContext));
            var prefixed = providers.FirstOrDefault(provider =>
                text.StartsWith(provider.filterId, StringComparison.OrdinalIgnoreCase)
            );
            return prefixed != null
                ? new SearchContext
                {
                    chosen = new List<SearchProvider> { prefixed },
                    query = text.Substring(prefixed.filterId.Length),
                }
                : new SearchContext
                {
                    chosen = providers.Where(provider => named || !provider.isExplicitProvider).ToList(),
                    query = text,
                };
        }

        /// <summary>Answers at a later tick, once the index is ready if it needs that.</summary>
        public static void Request(
            SearchContext context,
            Action<SearchContext, IList<SearchItem>> onSearchCompleted,
            SearchFlags options = SearchFlags.None
        )
        {
            Native.RequireMainThread();
            void Complete()
            {
                if (!context.disposed && context.chosen.Exists(IsIndexed) && !SearchDatabase.Default.ready)
                    return;
                EditorApplication.update -= Complete;
                if (!context.disposed)
                    onSearchCompleted(context, Find(context));
            }
            EditorApplication.update += Complete;
        }

        static bool IsIndexed(SearchProvider provider) => provider.id == "asset";

        static List<SearchItem> Find(SearchContext context)
        {
            var isLifted = context.query.Contains("+noResultsLimit") && !Native.Get(Quirks.On, "search-limit-fixed");
            int LimitOf(SearchProvider provider) => IsIndexed(provider) && !isLifted ? 2999 : int.MaxValue;
            var matches = SearchQuery.Parse(context);
            var found = new List<SearchItem>();
            foreach (var provider in context.chosen)
            foreach (var item in provider.candidates().Where(item => matches(item)).Take(LimitOf(provider)))
            {
                item.provider = provider;
                found.Add(item);
            }
            return found;
        }
    }
}
