#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>One call of a tool. It can't resume, so a reload during an await leaves a change's outcome unknown.</summary>
    internal sealed class ToolJob : Job
    {
        const int GraceMilliseconds = 2000;

        readonly CustomTool tool;
        readonly List<GivenField> arguments;
        readonly Func<Value, Reply> wrap;
        readonly StepContinuations context;
        readonly MultiStepUndoGroup? undo;
        readonly CancellationTokenSource cancellation = new();
        object? parameters;
        Task<object?>? task;
        Value? result;
        long giveUpAt = long.MaxValue;

        ToolJob(CustomTool tool, List<GivenField> arguments, Func<Value, Reply> wrap)
        {
            (this.tool, this.arguments, this.wrap) = (tool, arguments, wrap);
            context = new StepContinuations(tool.IsAsync);
            // A read leaves Undo alone: a new group would split the drag that a person is in the middle of.
            undo = tool.Hazard == ToolHazard.Read ? null : new MultiStepUndoGroup(tool.Name);
        }

        [Command(nameof(Request.RunCustomTool), "tools", CommandKind.Edit)]
        static Job Start(RunCustomToolRequest request)
        {
            var tool = ToolCatalog.Find(request.Name, request.AdmittedAsDanger ? ToolHazard.Danger : ToolHazard.Write);
            return new ToolJob(tool, request.Arguments, value => new Reply { RunCustomTool = new() { Value = value } });
        }

        [Command(nameof(Request.ReadCustomTool), "tools", CommandKind.Read)]
        static Job Start(ReadCustomToolRequest request)
        {
            var tool = ToolCatalog.Find(request.Name, ToolHazard.Read);
            return new ToolJob(tool, request.Arguments, value => new Reply
            {
                ReadCustomTool = new() { Value = value },
            });
        }

        public override Reply? Step()
        {
            parameters ??= ArgumentReader.Read(tool.Parameters, arguments);
            var mustCancel = CancelRequested && !cancellation.IsCancellationRequested;
            if (task is { IsCompleted: false } && !context.HasWork && !mustCancel && Clock.Now < giveUpAt)
                return null;
            try
            {
                if (undo == null)
                    context.Run(Advance);
                else
                    undo.Run(() => context.Run(Advance));
            }
            catch (OperationCanceledException) when (CancelRequested)
            {
                var how =
                    task?.IsCompleted == false ? "did not heed the cancellation, and was cut off" : "was cancelled";
                return Fail(Codes.Cancelled, $"{tool.Name} {how}.");
            }
            catch (Exception error)
            {
                return Fail(Codes.CodeFailed, $"{tool.Name} threw {ExceptionText.Located(error)}");
            }
            Progress = $"{tool.Name} is running.";
            return result == null ? null : wrap(result);
        }

        public override void Release()
        {
            try
            {
                // The tool gets one last step in which to clean up.
                if (task?.IsCompleted == false && !cancellation.IsCancellationRequested)
                    context.Run(() =>
                    {
                        cancellation.Cancel();
                        context.RunPosted();
                    });
            }
            finally
            {
                context.End(drop: task?.IsCompleted == false);
            }
        }

        void Advance()
        {
            task ??= tool.Start(ToolCatalog.Instantiate(tool), parameters!, cancellation.Token);
            if (CancelRequested && !cancellation.IsCancellationRequested)
            {
                giveUpAt = Clock.Now + GraceMilliseconds;
                cancellation.Cancel();
            }
            if (!task.IsCompleted)
                context.RunPosted();
            if (task.IsCompleted)
                result = ValueWriter.From(task.GetAwaiter().GetResult());
            else if (Clock.Now >= giveUpAt)
                throw new OperationCanceledException();
        }

        Reply Fail(string code, string message) =>
            Codes.Fail(
                code,
                undo == null ? message
                    : undo.IsSplit ? $"{message}\nOthers used Undo meanwhile, so its earlier edits remain."
                    : $"{message}\nWhat it had recorded for Undo was undone."
            );
    }
}
