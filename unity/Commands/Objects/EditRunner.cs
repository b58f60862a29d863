#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;
using Sceneward.Protocol;
using Kind = Sceneward.Protocol.SceneEdit.KindOneofCase;

namespace Sceneward.Commands
{
    /// <summary>Runs one batch of edits, as one step of Undo.</summary>
    internal sealed class EditRunner
    {
        readonly EarlierEdits earlier = new();
        readonly List<(EditResult Result, Inverse Inverse)> inverses = new();
        bool undoHoldsMore;

        [Command(nameof(Request.EditObjects), "scene", CommandKind.Edit)]
        static EditObjectsReply Edit(EditObjectsRequest request) => new EditRunner().Run(request);

        [Command(nameof(Request.PreviewEdits), "scene", CommandKind.Read)]
        static PreviewEditsReply Preview(PreviewEditsRequest request)
        {
            using var site = new EditSite(request.Edit!.Scene);
            var edit = Prepare(request.Edit, site);
            UnsavedWork.Refuse(FilesOf(edit, site));
            return new PreviewEditsReply { Result = edit.Result };
        }

        static ObjectEdit Prepare(SceneEdit wanted, EditSite site)
        {
            ObjectEdit edit = wanted.KindCase switch
            {
                Kind.Create => new CreateObject(site, wanted),
                Kind.Add => new AddComponent(site, wanted),
                Kind.Set when wanted.Targets[0].Asset != "" => new SetAssetProperties(site, wanted),
                Kind.Set => new SetProperties(site, wanted),
                Kind.Move => new MoveObject(site, wanted),
                Kind.Duplicate => new DuplicateObject(site, wanted),
                Kind.Delete => new DeleteObjects(site, wanted),
                Kind.RevertOverrides => new RevertOverrides(site, wanted),
                Kind.ApplyOverrides => new ApplyOverrides(site, wanted),
                Kind.CreatePrefab => new CreatePrefab(site, wanted),
                _ => throw new NotSupportedException($"No class runs an edit of the kind {wanted.KindCase}."),
            };
            if (site.Found != null)
                AnimationGuard.Refuse();
            if (site.Found is { } place && edit.Result.LeftScenes.Count == 0)
                edit.Result.Scene = place.Path;
            edit.Result.Temporary = site.Found?.IsTemporary == true;
            return edit;
        }

        static List<string> FilesOf(ObjectEdit edit, EditSite site) =>
            site.Found is { IsPrefab: true } prefab ? edit.Files.Append(prefab.Path).ToList() : edit.Files;

        EditObjectsReply Run(EditObjectsRequest request)
        {
            var reply = new EditObjectsReply();
            using var undo = new UndoBatch(request.UndoName);
            try
            {
                foreach (var edit in request.Edits)
                    earlier.Results.Add(RunOne(edit, undo, request.Writable));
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
            var foreignChanges = Authorship.ForeignChangeCount;
            var recorded = inverses.Sum(one => 1 + one.Result.LeftScenes.Count);
            foreach (var (result, inverse) in inverses)
            {
                (inverse.UndoGroup, inverse.UndoName) = (undo.Group, undo.Name);
                inverse.ForeignChanges = foreignChanges;
                inverse.GroupSize = undoHoldsMore ? 0 : (uint)recorded;
                result.Inverse = inverse.ToBytes();
            }
            reply.Results.AddRange(earlier.Results);
            return reply;
        }

        EditResult RunOne(SceneEdit wanted, UndoBatch undo, List<string> writable)
        {
            // An id from a closed prefab is found only there.
            var inPrefab = wanted
                .Targets.Select(earlier.NamedBy)
                .FirstOrDefault(one => one != null && !earlier.Objects.ContainsKey(one.Id));
            using var site = new EditSite(wanted.Scene == "" ? inPrefab?.Scene ?? "" : wanted.Scene, earlier);
            var edit = Prepare(wanted, site);
            var (place, result) = (site.Found, edit.Result);
            WillWrite(FilesOf(edit, site), writable);
            var wasClean = place?.Scene.isDirty == false;
            // A prefab is taken back by its file.
            var log =
                place == null || place.IsPrefab
                    ? InverseLog.None
                    : new InverseLog(ObjectKeys.For(EditorServices.Identity), place);
            try
            {
                undo.Run(
                    () =>
                    {
                        edit.Apply(log);
                        var hasChanged = place != null && (place.IsPrefab ? !edit.ChangesNothing : log.Steps.Count > 0);
                        if (place?.IsPrefab == true)
                            UndoBatch.StopRecording();
                        if (hasChanged)
                            place!.Commit();
                        Report(edit, place);
                        return hasChanged;
                    },
                    keep: place?.Scope.Copy == null
                );
            }
            catch when (wasClean)
            {
                place!.MarkClean();
                throw;
            }
            // These rename, move or make only their subject and what is below it. A UI element may bring a Canvas.
            var isLocal =
                wanted.KindCase is Kind.Set or Kind.Add or Kind.Create or Kind.Duplicate or Kind.Move or Kind.Delete;
            if (isLocal && wanted.Ui == null && place?.IsPrefab == false)
                earlier.Paths.Update(edit.Subject);
            else
                earlier.Paths.Clear();
            undoHoldsMore |= place?.Scope.Stage != null || edit is ApplyOverrides;
            if (log.Steps.Count > 0)
                inverses.Add((result, log.ToInverse()));
            return result;
        }

        static void WillWrite(List<string> files, List<string> writable)
        {
            if (files.Except(writable, StringComparer.OrdinalIgnoreCase).FirstOrDefault() is { } unasked)
                throw Refusals.Refuse(Codes.NotRun, FailureReason.FileNotAdmitted, ("path", unasked));
            UnsavedWork.Refuse(files);
            files.ForEach(FileRecorder.WillWrite);
        }

        void Report(ObjectEdit edit, Place? place)
        {
            edit.Report();
            if (edit.Subject == null || place == null)
                return;
            var (subject, owner, result) = (edit.Subject, References.OwnerOf(edit.Subject)!, edit.Result);
            result.Id = place.IdOf(subject, edit.IsSubjectNew);
            (result.Name, result.Path, result.Type) = (owner.name, place.PathOf(owner), subject.GetType().Name);
            result.Index = (uint)owner.transform.GetSiblingIndex();
            result.Position.AddRange(PartsOf(owner.transform.localPosition));
            result.Rotation.AddRange(PartsOf(owner.transform.localEulerAngles));
            result.Scale.AddRange(PartsOf(owner.transform.localScale));
            if (place.Scope.Copy == null)
                earlier.Objects[result.Id] = subject;
        }

        static float[] PartsOf(UnityEngine.Vector3 vector) => new[] { vector.x, vector.y, vector.z };
    }
}
