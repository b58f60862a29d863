#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Takes edits back, the newest first, each only while what it wrote is still there.</summary>
    internal sealed class Reverter
    {
        // The names of the Undo steps that Unity makes when a person selects something.
        static readonly Regex selection = new(@"^(Selection Change|Clear Selection|Select .* \([\w ]+\))$");

        readonly List<Inverse> inverses;
        readonly ObjectKeys keys;
        readonly bool isPreview;
        readonly SceneModel model = new();
        readonly StepJudge judge;
        UndoBatch? undo;

        Reverter(List<Inverse> inverses, ObjectKeys keys, bool isPreview)
        {
            (this.inverses, this.keys, this.isPreview) = (inverses, keys, isPreview);
            judge = new StepJudge(keys, model);
        }

        [Command(nameof(Request.RevertEdits), "scene", CommandKind.Edit)]
        static RevertEditsReply Apply(RevertEditsRequest request) => Run(request, isPreview: false);

        [Command(nameof(Request.PreviewReverts), "scene", CommandKind.Read)]
        static RevertEditsReply Preview(RevertEditsRequest request) => Run(request, isPreview: true);

        static RevertEditsReply Run(RevertEditsRequest request, bool isPreview)
        {
            var keys = ObjectKeys.For(EditorServices.Identity);
            var reverter = new Reverter(request.Inverses.ConvertAll(Inverse.Parse), keys, isPreview);
            var reply = new RevertEditsReply();
            keys.Expect(reverter.inverses);
            try
            {
                reverter.NoteDrivenValues();
                var undone = reverter.UndoNewest();
                for (var index = 0; index < request.Inverses.Count; index++)
                    reply.Outcomes.Add(
                        index < undone ? Outcome(RevertStatus.Reverted) : reverter.Revert(index, undone > 0)
                    );
            }
            finally
            {
                keys.Expect(Array.Empty<Inverse>());
                reverter.undo?.Dispose();
            }
            return reply;
        }

        static RevertOutcome Outcome(RevertStatus status, string why = "") => new() { Status = status, Why = why };

        void NoteDrivenValues()
        {
            foreach (var step in inverses.SelectMany(one => one.Steps).Where(step => step.Deleted == null))
                if (keys.Find(step.Subject) is { } subject)
                    model.Layouts.NoteDriven(
                        step.Made?.Layouts.Count > 0 ? model.RectsIn(subject)
                        : References.OwnerOf(subject)?.transform is RectTransform rect
                            ? new List<RectTransform> { rect }
                        : new List<RectTransform>()
                    );
        }

        // Only Undo brings a deleted object back. It is used as far down as that needs, while whole groups of ours are
        // the newest, but for selections. Returns how many inverses it has dealt with.
        int UndoNewest()
        {
            var oldest = inverses.FindLastIndex(one =>
                one.Steps.Exists(step => step.Deleted != null && keys.Find(step.Subject) == null)
            );
            var steps = new Queue<string>(oldest < 0 ? new List<string>() : UndoHistory.Steps());
            var count = 0;
            while (count <= oldest && inverses[count] is var first && first.Run == keys.Run)
            {
                // A step's name could mislead, so selections are passed over only if nobody has changed anything.
                while (
                    steps.Count > 0
                    && selection.IsMatch(steps.Peek())
                    && first.ForeignChanges == Authorship.ForeignChangeCount
                )
                    steps.Dequeue();
                if (!steps.TryDequeue(out var newest) || newest != first.UndoName)
                    break;
                var group = inverses
                    .Skip(count)
                    .TakeWhile(one => one.UndoName == newest && one.Run == keys.Run)
                    .ToList();
                if (group.Count != first.GroupSize || group.Exists(one => Obstacle(one) != null))
                    break;
                count += group.Count;
                if (isPreview)
                    foreach (var step in group.SelectMany(one => Enumerable.Reverse(one.Steps)))
                        judge.Judge(step).Pretend?.Invoke();
                else
                    Undo.RevertAllDownToGroup(first.UndoGroup);
                keys.LookAgain();
            }
            if (!isPreview)
                inverses.Take(count).ToList().ForEach(MarkDirty);
            return count;
        }

        RevertOutcome? Obstacle(Inverse inverse)
        {
            if (AnimationMode.InAnimationMode())
                return Outcome(RevertStatus.Conflict, "an animation is being previewed or recorded in the Editor");
            if (inverse.Temporary)
                return EditorApplication.isPlaying && inverse.Run == keys.Run ? null : Outcome(RevertStatus.Already);
            if (EditorApplication.isPlaying)
                return Outcome(RevertStatus.Conflict, "the Editor is in play mode");
            // A scene may have been saved under another path since, and its objects are then still found.
            if (ScopeOf(inverse) != null || inverse.Steps.Exists(step => keys.Find(step.Subject) != null))
                return null;
            return inverse.Scene == ""
                ? Outcome(RevertStatus.Already)
                : Outcome(RevertStatus.Conflict, $"{inverse.Scene} is not open");
        }

        RevertOutcome Revert(int index, bool afterUndo)
        {
            var inverse = inverses[index];
            if (Obstacle(inverse) is { } obstacle)
                return obstacle;
            // The steps of one edit are judged in turn, since a component may be required by the next.
            var doomed = new List<Object>();
            var verdicts = new List<Verdict>();
            foreach (var step in Enumerable.Reverse(inverse.Steps))
            {
                var verdict = judge.Judge(step);
                if (
                    verdict.Conflict != null
                    && (step.Deleted ?? (object?)step.Applied) != null
                    && WasMadeBefore(step, index)
                )
                    continue;
                verdicts.Add(verdict);
                if (
                    step.Made != null
                    && verdict.Apply != null
                    && keys.Find(step.Subject) is { } made
                    && model.Destroyed.Add(made)
                )
                    doomed.Add(made);
            }
            model.Destroyed.ExceptWith(doomed);
            if (verdicts.Find(one => one.Conflict != null) is { } conflict)
                return Stays(inverse, conflict.Conflict!);
            var due = verdicts.FindAll(one => one.Apply != null);
            if (due.Count == 0)
                return Outcome(
                    isPreview && afterUndo && IsAbsent(inverse) ? RevertStatus.Reverted : RevertStatus.Already
                );
            if (isPreview)
            {
                due.ForEach(one => one.Pretend?.Invoke());
                return Outcome(RevertStatus.Reverted);
            }
            try
            {
                (undo ??= new UndoBatch("Revert")).Run(() =>
                {
                    due.ForEach(one => one.Apply!());
                    return true;
                });
            }
            catch (Exception error) when (error is not System.Threading.ThreadAbortException)
            {
                return Stays(inverse, error.Message);
            }
            MarkDirty(inverse);
            return Outcome(RevertStatus.Reverted);
        }

        // A preview can't look at an object that Undo has yet to bring back.
        bool IsAbsent(Inverse inverse) => inverse.Steps.Exists(step => keys.Find(step.Subject) == null);

        // What an older edit made goes anyway, so nothing in it needs to come back.
        bool WasMadeBefore(InverseStep step, int index) =>
            inverses
                .Skip(index + 1)
                .SelectMany(older => older.Steps)
                .Any(older =>
                    older.Made != null
                    && (step.Deleted?.Holders ?? new List<ObjectKey>())
                        .Append(step.Subject!)
                        .Any(key => ObjectKeys.AreSame(key, older.Subject!))
                );

        RevertOutcome Stays(Inverse inverse, string why)
        {
            var named = inverse.Steps.SelectMany(step =>
                (step.Written?.After.Select(leaf => leaf.Reference) ?? Enumerable.Empty<ObjectKey?>()).Append(
                    step.Subject
                )
            );
            judge.Needed.UnionWith(named.Select(keys.Find).OfType<Object>());
            return Outcome(RevertStatus.Conflict, why);
        }

        static SceneScope? ScopeOf(Inverse inverse) => SceneScope.Open().Find(scope => scope.Path == inverse.Scene);

        static void MarkDirty(Inverse inverse)
        {
            if (!EditorApplication.isPlaying && ScopeOf(inverse) is { } scope)
                EditorSceneManager.MarkSceneDirty(scope.Scene);
        }
    }
}
