#nullable enable

using System;

namespace Sceneward.Protocol
{
    /// <summary>Bytes that are no valid frame or message, or a message that the other half could not read.</summary>
    internal sealed class WireException : Exception
    {
        public WireException(string message)
            : base(message) { }
    }
}
