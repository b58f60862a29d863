#nullable enable
using System.Collections.Generic;
using System.Reflection;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>The snippets of this domain. An assembly can't be unloaded, so each is loaded once.</summary>
    internal static class Snippets
    {
        static readonly Dictionary<string, MethodInfo> loaded = new();

        [Command(nameof(Request.ListAssemblies), "code", CommandKind.Read)]
        static ListAssembliesReply Describe(ListAssembliesRequest request)
        {
            var listing = DomainAssemblies.Current.Listing;
            var reply = new ListAssembliesReply
            {
                Binding = listing.Binding,
                Loaded = loaded.ContainsKey(request.Snippet),
            };
            if (request.KnownBinding == listing.Binding)
                return reply;
            reply.ContentsFolder = listing.ContentsFolder;
            reply.Assemblies.AddRange(listing.Assemblies);
            reply.Defines.AddRange(listing.Defines);
            return reply;
        }

        /// <summary>The method that src/compiler/snippet-source.ts writes. Null if the request is stale.</summary>
        public static MethodInfo? EntryOf(RunCodeRequest request)
        {
            if (loaded.TryGetValue(request.Snippet, out var entry))
                return entry;
            if (request.Assembly.Length == 0 || request.Binding != DomainAssemblies.Current.Listing.Binding)
                return null;
            return loaded[request.Snippet] = CodeLoading
                .Load(request.Assembly, request.Symbols)
                .GetType("__Snippet")
                ?.GetMethod("__Run")
                ?? throw new CommandException(Codes.InvalidArgument, "That assembly is no snippet.");
        }
    }
}
