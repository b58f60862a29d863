#nullable enable
using System;
using Sceneward.Link;

namespace Sceneward.Commands
{
    /// <summary>What the families of commands share, for the life of one domain.</summary>
    internal sealed class Services
    {
        public Services(
            LinkIdentity identity,
            EditorObserver editor,
            Builds builds,
            ObjectIds ids,
            Func<EditorLink> link
        )
        {
            Identity = identity;
            Editor = editor;
            Builds = builds;
            Ids = ids;
            Link = link;
        }

        public LinkIdentity Identity { get; }
        public EditorObserver Editor { get; }
        public Builds Builds { get; }
        public ObjectIds Ids { get; }

        /// <summary>Not to be called while commands are being registered: the link is made from their table.</summary>
        public Func<EditorLink> Link { get; }
    }
}
