#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.Search;
using SearchProvider = Sceneward.Protocol.SearchProvider;

namespace Sceneward.Commands
{
    /// <summary>Runs a query by callback: the synchronous form would hold the main thread until the index is built.</summary>
    internal sealed class SearchJob : Job
    {
        const int MillisecondsPerStep = 20;
        const int IndexTimeout = 3000;
        const string AssetProvider = "asset";

        // An index stops here without a word (AssetProvider.cs). From 2022.3.30 the toggle lifts that.
        const int IndexLimit = 2999;
        const string NoLimitToggle = "+noResultsLimit";

        // The provider leaves out some of the index's results, so a search that was cut can have fewer than the limit.
        const int NearIndexLimit = 2000;

        readonly SearchRequest request;
        readonly SearchReply reply = new();
        readonly SearchContext context;
        readonly IEnumerator<Reply?> steps;
        readonly List<SearchItem> found = new();
        SearchContext? unlimited;
        int answers;

        SearchJob(SearchRequest request)
        {
            this.request = request;
            context = CreateContext();
            steps = Search();
        }

        [Command(nameof(Request.Search), "assets", CommandKind.Read)]
        static Job Start(SearchRequest request) => new SearchJob(request);

        [Command(nameof(Request.ListSearchProviders), "assets", CommandKind.Read)]
        static ListSearchProvidersReply Providers(Empty _)
        {
            var reply = new ListSearchProvidersReply();
            reply.Providers.AddRange(
                SearchService.Providers.Select(provider => new SearchProvider
                {
                    Id = provider.id,
                    Name = provider.name ?? "",
                    FilterId = provider.filterId ?? "",
                    Active = provider.active,
                    Priority = provider.priority,
                    ExplicitOnly = provider.isExplicitProvider,
                })
            );
            return reply;
        }

        public override Reply? Step() => steps.MoveNext() ? steps.Current : new Reply { Search = reply };

        public override void Release()
        {
            context.Dispose();
            unlimited?.Dispose();
        }

        IEnumerator<Reply?> Search()
        {
            var usesIndex = context.providers.Any(provider => provider.id == AssetProvider);
            var giveUpAt = Clock.Now + IndexTimeout;
            while (usesIndex && !SearchIndexes.AreCurrent)
            {
                // Unity puts indexing off until play mode ends (SearchDatabase.cs).
                reply.Indexing = EditorApplication.isPlaying || Clock.Now >= giveUpAt;
                if (reply.Indexing)
                    yield break;
                yield return null;
            }

            Ask(context);
            while (answers < 1)
                yield return null;
            // The toggle is not in the first query, since other providers and a search by GUID would take it for text.
            if (usesIndex && found.Count >= NearIndexLimit)
            {
                var before = found.Count;
                unlimited = SearchService.CreateContext(
                    new[] { AssetProvider },
                    $"{context.searchQuery} {NoLimitToggle}"
                );
                Ask(unlimited);
                while (answers < 2)
                    yield return null;
                reply.CutByUnity = found.Count - before == IndexLimit;
            }

            var items = Ranked(found);
            var stopAt = Clock.Now + MillisecondsPerStep;
            foreach (var item in items.TakeWhile(_ => reply.Hits.Count < request.Limit))
            {
                // Describing a hit may load its asset.
                if (Clock.Now > stopAt)
                {
                    yield return null;
                    stopAt = Clock.Now + MillisecondsPerStep;
                }
                reply.Hits.Add(Describe(item));
            }
            reply.Total = (uint)items.Count;
            reply.QueryErrors.AddRange(SearchErrors.Of(context));
        }

        void Ask(SearchContext query) => SearchService.Request(query, (SearchContext _, IList<SearchItem> items) =>
            {
                found.AddRange(items);
                answers++;
            });

        // Batches arrive in no fixed order, and pages need one.
        static List<SearchItem> Ranked(IEnumerable<SearchItem> items) =>
            items
                .GroupBy(item => item.id)
                .Select(same => same.First())
                .OrderBy(item => item.provider?.priority)
                .ThenBy(item => item.score)
                .ThenBy(item => item.id, System.StringComparer.Ordinal)
                .ToList();

        SearchContext CreateContext()
        {
            var known = SearchService.Providers.Select(provider => provider.id).ToList();
            if (request.Providers.Except(known).FirstOrDefault() is { } unknown)
                throw new CommandException(
                    Codes.InvalidArgument,
                    $"There is no search provider \"{unknown}\". There are: {string.Join(", ", known)}."
                );
            return request.Providers.Count == 0
                ? SearchService.CreateContext(request.Query)
                : SearchService.CreateContext(request.Providers, request.Query);
        }

        SearchHit Describe(SearchItem item)
        {
            var hit = new SearchHit { Provider = item.provider?.id ?? "", Path = item.id };
            var target = item.ToObject();
            if (target == null)
            {
                hit.Name = item.GetLabel(context, stripHTML: true) ?? item.id;
                return hit;
            }
            var described = PropertyValues.Describe(target);
            (hit.Name, hit.Type, hit.Guid, hit.Id) = (described.Name, described.Type, described.Guid, described.Id);
            hit.Path = new[] { described.AssetPath, described.HierarchyPath, item.id }.First(path => path != "");
            return hit;
        }
    }
}
