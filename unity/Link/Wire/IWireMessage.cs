#nullable enable

namespace Sceneward.Protocol
{
    /// <summary>What each generated message gives to the codec.</summary>
    internal interface IWireMessage
    {
        void WriteFields(WireWriter writer);

        /// <summary>Reads or skips the field that the reader is at.</summary>
        void ReadField(WireReader reader);
    }
}
