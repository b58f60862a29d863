#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor.Search;
using SearchProvider = Sceneward.Protocol.SearchProvider;

namespace Sceneward.Commands
{
    /// <summary>Runs a query by callback: the synchronous form would hold the main thread until the index is built.</summary>
    internal sealed class SearchJob : Job
    {
        const int MillisecondsPerStep = 20;

        readonly SearchRequest request;

        readonly SearchReply reply = new();
        SearchContext? context;
        List<SearchItem>? items;

        SearchJob(SearchRequest request) => this.request = request;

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

        public override Reply? Step()
        {
            if (context == null)
            {
                context = CreateContext();
                SearchService.Request(context, (SearchContext _, IList<SearchItem> found) => items = Ranked(found));
            }
            if (items == null)
                return null;
            // Describing a hit may load its asset.
            var stopAt = Clock.Now + MillisecondsPerStep;
            while (reply.Hits.Count < items.Count && reply.Hits.Count < request.Limit)
            {
                if (Clock.Now > stopAt)
                    return null;
                reply.Hits.Add(Describe(items[reply.Hits.Count]));
            }
            reply.Total = (uint)items.Count;
            reply.QueryErrors.AddRange(SearchErrors.Of(context));
            return new Reply { Search = reply };
        }

        public override void Release() => context?.Dispose();

        // Batches arrive in no fixed order, and pages need one.
        static List<SearchItem> Ranked(IEnumerable<SearchItem> found) =>
            found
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
            var found = PropertyValues.Describe(target);
            (hit.Name, hit.Type, hit.Guid, hit.Id) = (found.Name, found.Type, found.Guid, found.Id);
            hit.Path = new[] { found.AssetPath, found.HierarchyPath, item.id }.First(path => path != "");
            return hit;
        }
    }
}
