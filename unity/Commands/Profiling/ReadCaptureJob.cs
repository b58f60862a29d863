#nullable enable
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditorInternal;

namespace Sceneward.Commands
{
    /// <summary>Reads a capture that Unity saved. Only the Profiler can, so the capture is loaded into it meanwhile.</summary>
    internal sealed class ReadCaptureJob : ExclusiveJob
    {
        const int FramesPerTick = 50;

        readonly ReadCaptureRequest request;
        FrameReader? reader;

        ReadCaptureJob(ReadCaptureRequest request) => this.request = request;

        protected override string Activity => "reading a capture of the Profiler";

        [Command(nameof(Request.ReadCapture), "play", CommandKind.Change)]
        static Job Start(ReadCaptureRequest request) => new ReadCaptureJob(request);

        public override void Release()
        {
            base.Release();
            ProfilerUse.GiveBack();
        }

        protected override Reply? Advance()
        {
            if (CancelRequested)
                throw new CommandException(Codes.Cancelled, "The call was cancelled.");
            if (reader == null)
            {
                ProfilerUse.RefuseIfInUse(request.Profile!);
                ProfilerUse.Borrow();
                if (!ProfilerDriver.LoadProfile(request.Path, false))
                    throw new CommandException(Codes.InvalidArgument, $"Unity can't load {request.Path} as a capture.");
                reader = new FrameReader(request.Profile!);
            }
            reader.Read(FramesPerTick);
            Progress = $"Read {reader.Reply.Frames.Count} frames";
            return reader.Unread > 0 ? null : new Reply { ReadCapture = reader.Reply };
        }
    }
}
