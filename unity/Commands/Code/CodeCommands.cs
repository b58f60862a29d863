#nullable enable
using System;
using Sceneward.Link;
using Sceneward.Protocol;
using Key = Sceneward.Protocol.Request.CommandOneofCase;

namespace Sceneward.Commands
{
    internal static class CodeCommands
    {
        public static void Register(CommandTable table, Services services)
        {
            // A reload pays nothing for these.
            var assemblies = new Lazy<DomainAssemblies>(() => new DomainAssemblies());
            var snippets = new Lazy<Snippets>(() => new Snippets(assemblies.Value));
            var types = new Lazy<QueryTypes>(() => new QueryTypes(assemblies.Value));

            table.Read(Key.ListAssemblies, "code", r => new Reply
            {
                ListAssemblies = snippets.Value.Describe(r.ListAssemblies!),
            });
            table.ChangeJob(Key.RunCode, "code", r => new SnippetJob(r.RunCode!, snippets.Value, services.Ids));
            table.Read(Key.Query, "code", r => new Reply
            {
                Query = new Query(types.Value).Run(r.Query!, services.Ids),
            });
        }
    }
}
