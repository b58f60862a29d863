#nullable enable
using System.Collections.Generic;
using System.Reflection;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>The snippets of this domain. An assembly can't be unloaded, so each is loaded once.</summary>
    internal sealed class Snippets
    {
        readonly DomainAssemblies assemblies;
        readonly Dictionary<string, MethodInfo> loaded = new();

        public Snippets(DomainAssemblies assemblies) => this.assemblies = assemblies;

        public ListAssembliesReply Describe(ListAssembliesRequest request)
        {
            var listing = assemblies.Listing;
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
        public MethodInfo? EntryOf(RunCodeRequest request)
        {
            if (loaded.TryGetValue(request.Snippet, out var entry))
                return entry;
            if (request.Assembly.Length == 0 || request.Binding != assemblies.Listing.Binding)
                return null;
            return loaded[request.Snippet] = CodeLoading
                .Load(request.Assembly, request.Symbols)
                .GetType("__Snippet")
                ?.GetMethod("__Run")
                ?? throw new CommandException(Codes.InvalidArgument, "That assembly is no snippet.");
        }
    }
}
