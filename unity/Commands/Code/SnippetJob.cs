#nullable enable
using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>Runs a snippet to its end. It can't resume, so a reload during an await leaves its outcome unknown.</summary>
    internal sealed class SnippetJob : Job
    {
        const int MaxFrames = 8;
        const int MaxMessageLength = 2000;
        const int HiddenLine = 0xfeefee;

        readonly MethodInfo? entry;
        readonly StepContinuations context;
        readonly MultiStepUndoGroup undo = new();
        readonly SnippetLogs logs;
        readonly RunCodeReply reply = new();
        readonly Stopwatch clock = Stopwatch.StartNew();
        Task<object?>? task;

        SnippetJob(RunCodeRequest request)
        {
            context = new StepContinuations(request.Awaits);
            entry = Snippets.EntryOf(request);
            logs = new SnippetLogs();
        }

        [Command(nameof(Request.RunCode), "code", CommandKind.Edit)]
        static Job Start(RunCodeRequest request) => new SnippetJob(request);

        public override Reply? Step()
        {
            if (entry == null)
                return new Reply { RunCode = new RunCodeReply { Stale = true } };
            if (task is { IsCompleted: false } && !context.HasWork && !CancelRequested)
                return null;
            try
            {
                undo.Run(() => logs.Listen(() => context.Run(() => Advance(entry))));
                if (reply.Value == null)
                {
                    Progress = "The snippet awaits.";
                    return null;
                }
            }
            catch (Cancellation)
            {
                reply.Failure = new SnippetFailure { Cancelled = true };
            }
            catch (Exception error)
            {
                reply.Failure = Describe(error, entry.DeclaringType!.Assembly);
            }
            reply.Milliseconds = clock.Elapsed.TotalMilliseconds;
            reply.UndoSplit = undo.IsSplit;
            logs.WriteTo(reply);
            return new Reply { RunCode = reply };
        }

        public override void Release()
        {
            logs.Dispose();
            context.End(drop: task?.IsCompleted == false);
        }

        void Advance(MethodInfo method)
        {
            if (CancelRequested && task?.IsCompleted != true)
                throw new Cancellation();
            if (task == null)
                task = ((Func<Task<object?>>)method.CreateDelegate(typeof(Func<Task<object?>>)))();
            else
                context.RunPosted();
            if (task.IsCompleted)
                reply.Value = ValueWriter.From(task.GetAwaiter().GetResult());
        }

        static SnippetFailure Describe(Exception error, Assembly snippet)
        {
            var failure = new SnippetFailure();
            var frames = new StackTrace(error, fNeedFileInfo: true).GetFrames() ?? Array.Empty<StackFrame>();
            foreach (var frame in frames)
            {
                if (frame?.GetMethod() is not { DeclaringType: { } owner } method)
                    continue;
                var line = frame.GetFileLineNumber();
                if (owner.Assembly == snippet && line is > 0 and < HiddenLine)
                {
                    failure.Line = (uint)line;
                    break;
                }
                var home = owner.Assembly;
                var isRelevant =
                    home != snippet && (DomainAssemblies.IsFromProject(home) || DomainAssemblies.IsFromUnity(home));
                var place = line > 0 ? $" ({frame.GetFileName()}:{line})" : "";
                if (isRelevant && failure.Frames.Count < MaxFrames)
                    failure.Frames.Add($"{owner.Name}.{method.Name}{place}");
            }
            var causes = new[] { error, error.GetBaseException() }.Distinct();
            failure.Message = Text.Cut(
                string.Join(" Caused by ", causes.Select(cause => $"{cause.GetType().Name}: {cause.Message}")),
                MaxMessageLength
            );
            return failure;
        }

        sealed class Cancellation : Exception { }
    }
}
