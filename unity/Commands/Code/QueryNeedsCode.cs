#nullable enable
using System;

namespace Sceneward.Commands
{
    /// <summary>Ends a query before a step that could have effects. The message says which.</summary>
    internal sealed class QueryNeedsCode : Exception
    {
        public QueryNeedsCode(string reason)
            : base(reason) { }
    }
}
