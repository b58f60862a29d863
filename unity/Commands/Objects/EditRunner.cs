#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Sceneward.Link;
using Sceneward.Protocol;
using Kind = Sceneward.Protocol.SceneEdit.KindOneofCase;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>Runs one batch of edits, as one step of Undo.</summary>
    internal sealed class EditRunner
    {
        const int MaxSummaryLength = 300;

        static readonly Regex earlierEdit = new("^\u0001([0-9]{1,9})(::.+)?\\z");

        readonly EditObjectsRequest request;
        readonly ObjectIds ids;
        readonly ObjectKeys keys;
        readonly EditObjectsReply reply = new();
        readonly Dictionary<string, Object> known = new();
        readonly List<(EditResult Result, Inverse Inverse)> inverses = new();
        bool undoHoldsMore;

        EditRunner(EditObjectsRequest request, ObjectIds ids, ObjectKeys keys) =>
            (this.request, this.ids, this.keys) = (request, ids, keys);

        [Command(nameof(Request.EditObjects), "scene", CommandKind.Edit)]
        static EditObjectsReply Edit(EditObjectsRequest request) => Run(request, only: null);

        /// <param name="only">The one kind that a command for prefabs may carry.</param>
        public static EditObjectsReply Run(EditObjectsRequest request, Kind? only)
        {
            if (
                request.Edits.Exists(edit =>
                    only == null ? edit.KindCase >= Kind.ApplyOverrides : edit.KindCase != only
                )
            )
                throw ObjectEdit.Invalid("This command does not carry that kind of edit.");
            return new EditRunner(request, EditorServices.Ids, ObjectKeys.For(EditorServices.Identity)).Run();
        }

        [Command(nameof(Request.PreviewEdits), "scene", CommandKind.Read)]
        static PreviewEditsReply Preview(PreviewEditsRequest request)
        {
            var wanted = request.Edit ?? new SceneEdit();
            using var site = new EditSite(wanted.Scene, EditorServices.Ids);
            var edit = Prepare(wanted, site);
            UnsavedWork.Refuse(FilesOf(edit, site));
            var where = site.Found == null ? "" : $" in {UnsavedWork.Name(site.Found.Path)}";
            var preview = new PreviewEditsReply { Unchecked = edit.Unchecked, NotRevertible = edit.NotRevertible };
            preview.Changes.AddRange(edit.Changes.Select(line => line + where));
            return preview;
        }

        static ObjectEdit Prepare(SceneEdit edit, EditSite site) =>
            edit.KindCase switch
            {
                Kind.Create => new CreateObject(site, edit.Target, edit.Create!),
                Kind.Add => new AddComponent(site, edit.Target, edit.Add!),
                Kind.Set => new SetProperties(site, edit.Target, edit.Set!),
                Kind.SetAsset => new SetAssetProperties(site, edit.Target, edit.SetAsset!),
                Kind.Move => new MoveObject(site, edit.Target, edit.Move!),
                Kind.Duplicate => new DuplicateObject(site, edit.Target, edit.Duplicate!),
                Kind.Delete => new DeleteObjects(site, edit.Delete!),
                Kind.RevertOverrides => new RevertOverrides(site, edit.Target, edit.RevertOverrides!),
                Kind.ApplyOverrides => new ApplyOverrides(site, edit.Target, edit.ApplyOverrides!),
                Kind.CreatePrefab => new CreatePrefab(site, edit.Target, edit.CreatePrefab!),
                _ => throw ObjectEdit.Invalid("The edit is empty."),
            };

        static string Label(List<SceneEdit> edits) =>
            (edits.Count == 1 ? edits[0].KindCase : Kind.None) switch
            {
                Kind.Create => "Create GameObject",
                Kind.Add => "Add Component",
                Kind.Set => "Set Properties",
                Kind.RevertOverrides => "Revert Overrides",
                Kind.CreatePrefab => "Create Prefab",
                Kind.None => $"{edits.Count} Edits",
                var other => other.ToString(),
            };

        static List<string> FilesOf(ObjectEdit edit, EditSite site) =>
            site.Found is { IsPrefab: true } prefab ? edit.Files.Append(prefab.Path).ToList() : edit.Files;

        EditObjectsReply Run()
        {
            using var undo = new UndoBatch(Label(request.Edits));
            try
            {
                foreach (var edit in request.Edits)
                    reply.Results.Add(RunOne(edit, undo));
            }
            catch (CommandException error)
            {
                reply.Failure = error.Reply.Failure;
            }
            catch (Exception error) when (error is not System.Threading.ThreadAbortException)
            {
                // The edits before it are kept, so their results must still be told.
                reply.Failure = Codes.Fail(Codes.EditorError, $"{error.GetType().Name}: {error.Message}").Failure;
            }
            var recorded = inverses.Sum(one => 1 + one.Result.LeftScenes.Count);
            foreach (var (result, inverse) in inverses)
            {
                (inverse.UndoGroup, inverse.UndoName, inverse.UndoNameBelow) = (undo.Group, undo.Name, undo.NameBelow);
                inverse.GroupSize = undoHoldsMore ? 0 : (uint)recorded;
                result.Inverse = inverse.ToBytes();
            }
            return reply;
        }

        EditResult RunOne(SceneEdit wanted, UndoBatch undo)
        {
            FillInEarlierIds(wanted);
            using var site = new EditSite(wanted.Scene, ids, known);
            var edit = Prepare(wanted, site);
            var place = site.Found;
            WillWrite(FilesOf(edit, site));
            var result = new EditResult
            {
                Scene = place?.Path ?? "",
                Temporary = place?.IsTemporary == true,
                WasClean = place != null && !place.Scene.isDirty,
                Summary = Link.Text.Cut(string.Join("; ", edit.Changes), MaxSummaryLength),
            };
            // A prefab is taken back by its file.
            var log = place == null || place.IsPrefab ? InverseLog.None : new InverseLog(keys, place);
            try
            {
                undo.Run(
                    () =>
                    {
                        edit.Apply(log);
                        if (place != null && (place.IsPrefab ? edit.Changes.Count : log.Steps.Count) > 0)
                            place.Commit();
                        Report(edit, place, result);
                    },
                    keep: place is not ClosedPrefab
                );
            }
            catch when (result.WasClean)
            {
                place!.MarkClean();
                throw;
            }
            undoHoldsMore |= place is OpenPlace { IsPrefab: true } || wanted.KindCase == Kind.ApplyOverrides;
            if (log.Steps.Count > 0)
                inverses.Add((result, log.ToInverse()));
            return result;
        }

        void WillWrite(List<string> files)
        {
            if (files.Except(request.Writable, StringComparer.OrdinalIgnoreCase).FirstOrDefault() is { } unasked)
                throw new CommandException(Codes.NotRun, $"The edit would write {unasked}, which it had not named.");
            UnsavedWork.Refuse(files);
            files.ForEach(FileRecorder.WillWrite);
        }

        void Report(ObjectEdit edit, Place? place, EditResult result)
        {
            if (edit.Subject is { } subject && subject != null && place != null)
            {
                var owner = References.OwnerOf(subject)!;
                result.Id = place.IdOf(subject, edit.IsSubjectNew);
                (result.Name, result.Path, result.Type) = (owner.name, place.PathOf(owner), subject.GetType().Name);
                if (place is OpenPlace)
                    known[result.Id] = subject;
            }
            edit.Report(result);
        }

        void FillInEarlierIds(SceneEdit edit)
        {
            string Filled(string text, bool isTarget = false)
            {
                var match = earlierEdit.Match(text);
                var index = match.Success
                    ? int.Parse(match.Groups[1].Value, CultureInfo.InvariantCulture)
                    : int.MaxValue;
                if (index >= reply.Results.Count)
                    return text;
                var earlier = reply.Results[index];
                if (earlier.Id == "")
                    throw ObjectEdit.Invalid("It refers to the id of an edit that has none.");
                if (isTarget && edit.Scene == "" && !known.ContainsKey(earlier.Id))
                    edit.Scene = earlier.Scene;
                return earlier.Id + match.Groups[2].Value;
            }
            void Fill(Value value)
            {
                if (value.KindCase == Value.KindOneofCase.Text)
                    value.Text = Filled(value.Text);
                value.List?.Items.ForEach(Fill);
                value.Fields?.Entries.Values.ToList().ForEach(Fill);
            }

            edit.Target = Filled(edit.Target, isTarget: true);
            if (edit.Move != null)
                edit.Move.Parent = Filled(edit.Move.Parent);
            for (var index = 0; index < edit.Delete?.Items.Count; index++)
                edit.Delete.Items[index] = Filled(edit.Delete.Items[index], isTarget: true);
            (edit.Set ?? edit.SetAsset ?? edit.Add?.Properties)?.Entries.Values.ToList().ForEach(Fill);
        }
    }
}
