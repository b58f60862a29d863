#nullable enable
namespace Sceneward.Link
{
    /// <summary>Every bound of the link. Times are in milliseconds.</summary>
    internal sealed class LinkLimits
    {
        public int HandshakeFrameBytes = 64 << 10;
        public int FrameBytes = 64 << 20;
        public int HandshakeTime = 5000;
        public int UnfinishedHandshakes = 16;
        public int QueuedPerConnection = 1024;
        public int TickBudget = 25;
        public int LogBacklogBytes = 1 << 20;
        public int BacklogBytes = 64 << 20;
        public int FlushTime = 200;
        public int ProbeTime = 300;
        public int StallTime = 1000;
        public int LedgerEntries = 4096;
        public int LedgerReplyBytes = 4 << 20;
        public int BindAttempts = 20;
        public int BindPause = 250;
    }
}
