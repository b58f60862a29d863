#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace Sceneward.Commands
{
    /// <summary>
    /// Tracks who has edited each open scene or prefab since it was last clean: a person, Unity, or which of our changes.
    /// A change counts for every scene that is dirty when it ends.
    /// </summary>
    internal sealed class Authorship : ICommandHook
    {
        const string Person = "person";

        /// <summary>Such changes may be saved unasked, which loses nothing, but are never dropped.</summary>
        const string Unattended = "unattended";

        /// <summary>What Unity did in answer to a change of ours. It may be saved or dropped.</summary>
        const string Reaction = "unity";

        /// <summary>Stands for the changes that no longer fit in the list.</summary>
        const string Forgotten = "*";
        const int MaxChanges = 500;
        const string ForeignChangesKey = "ForeignChanges";

        static ChangeOrigin? origin;
        readonly DirtyScenePoll poll;
        bool assetsNeedScan = true;

        public Authorship()
        {
            origin = new ChangeOrigin();
            poll = new DirtyScenePoll(OnFoundDirty, scene => Mark(new HashSet<Scene> { scene }));
            Lifetime.BeforeReload(CatchUp);
            EditorEvents.Update(Tick);
            EditorEvents.ChangesPublished(OnChangesPublished);
            EditorEvents.SceneDirtied(OnDirtied);
            EditorEvents.PrefabStageDirtied(stage => OnDirtied(stage.scene));
            EditorEvents.SceneSaving(
                (scene, path) =>
                {
                    if (!path.StartsWith(Snapshots.Folder, StringComparison.Ordinal))
                        NoteSaved(scene.path ?? "");
                }
            );
            EditorEvents.PrefabSaved(_ => NoteSaved(PrefabStageUtility.GetCurrentPrefabStage()?.assetPath ?? ""));
        }

        /// <summary>Grows with each change to a scene or an asset that is not ours.</summary>
        public static ulong ForeignChangeCount => Session.GetNumber(ForeignChangesKey);

        public static bool HasPersonsChanges(SceneScope scope) =>
            scope.Scene.isDirty
            && Authors(scope.Path) is var authors
            && (authors.Count == 0 ? origin?.IsInStep != true : authors.Contains(Person));

        /// <summary>Whether it has unsaved changes that must not be dropped unasked.</summary>
        public static bool MayHoldPersonsWork(SceneScope scope) =>
            HasPersonsChanges(scope) || (scope.Scene.isDirty && MayHoldPersonsWork(scope.Path));

        public static bool MayHoldPersonsWork(string path) => Authors(path).Exists(one => one is Person or Unattended);

        public static bool HasOnlyUnitysChanges(SceneScope scope) =>
            scope.Scene.isDirty && Authors(scope.Path) is { Count: 1 } authors && authors[0] == Reaction;

        /// <summary>The ids of our changes that the scene may hold unsaved.</summary>
        public static List<string> ChangesIn(SceneScope scope) =>
            scope.Scene.isDirty || EditorApplication.isPlaying ? Changes(scope.Path) : new List<string>();

        /// <summary>The `unsaved` field of a file effect, or null if nothing is unsaved.</summary>
        public static Json? Describe(string path)
        {
            var scope = SceneScope.Open().Find(one => one.Path == path && one.Scene.isDirty);
            if (scope == null && !(MayHoldPersonsWork(path) && UnsavedAssets.IsDirty(path)))
                return null;
            var isPersons = scope == null ? Authors(path).Contains(Person) : HasPersonsChanges(scope);
            var unsaved = new Json()
                .Add("scene", path)
                .Add("person", isPersons)
                .Add("changes", Changes(path).Select(Snapshots.SafeName));
            return Authors(path).Contains(Unattended) ? unsaved.Add("unattended", true) : unsaved;
        }

        public static void MarkChangedByPerson(string path) => Add(path, Person);

        /// <summary>Records which of our changes a save puts into the file, where they outlast the Editor.</summary>
        public static void NoteSaved(string path)
        {
            foreach (var changes in Changes(path).Where(id => id != Forgotten).GroupBy(Snapshots.OperationOf))
                Snapshots.Append(changes.Key + ".saved", string.Join("\n", changes.Select(id => $"{id} {path}")));
        }

        /// <summary>An object that moves to another scene may take a person's unsaved work along.</summary>
        public static void SharePersonsWork(string from, string to) =>
            Authors(from).FindAll(author => author is Person or Unattended).ForEach(author => Add(to, author));

        public static void Moved(string from, string to)
        {
            Authors(from).ForEach(author => Add(to, author));
            Forget(from);
        }

        public static void Forget(string path)
        {
            if (Session.Get(SessionKey(path)) != "")
                Session.Set(SessionKey(path), "");
        }

        public void Enter(WorkItem work, bool isFirst)
        {
            if (work.ChangeId != null)
                Undo.FlushUndoRecordObjects();
            CatchUp();
            if (work.ChangeId == null)
                return;
            ForEachOpenScene(path =>
            {
                if (Authors(path).Count == 0)
                    Add(path, AuthorNow());
            });
            if (isFirst && assetsNeedScan && RunsProjectCode(work))
                MarkPersonsAssets();
            origin!.BeginStep(work, isFirst);
        }

        public void Leave(WorkItem work, Reply? reply)
        {
            try
            {
                UnsavedAssets.StampWatched();
                if (work.ChangeId is not { } id)
                    return;
                Undo.FlushUndoRecordObjects();
                poll.Run();
                ForEachOpenScene(path =>
                {
                    if (work.Command.MayEdit)
                        Add(path, id);
                });
            }
            finally
            {
                if (work.ChangeId != null)
                    origin!.EndStep(work, isLast: reply != null);
            }
        }

        static bool RunsProjectCode(WorkItem work) =>
            work.Command.Key
                is Request.CommandOneofCase.RunCode
                    or Request.CommandOneofCase.RunCustomTool
                    or Request.CommandOneofCase.ExecuteMenuItem;

        // That code may save any asset. Once it has run, nobody can tell whose changes the asset had.
        void MarkPersonsAssets()
        {
            foreach (var path in UnsavedAssets.All().Where(UnsavedAssets.HasPersonsChanges))
                MarkChangedByPerson(path);
            assetsNeedScan = false;
        }

        static void ForEachOpenScene(Action<string> ifDirty)
        {
            foreach (var scope in Editable())
                if (scope.Scene.isDirty)
                    ifDirty(scope.Path);
                else
                    Forget(scope.Path);
        }

        // Play mode shows copies of the scenes, and the unsaved ones come back after it.
        static IEnumerable<SceneScope> Editable() =>
            SceneScope.Open().Where(scope => scope.Stage != null || !EditorApplication.isPlaying);

        static string SessionKey(string path) => "Authors." + path;

        static List<string> Authors(string path) =>
            Session.Get(SessionKey(path)).Split('\n').Where(author => author != "").ToList();

        static List<string> Changes(string path) =>
            Authors(path).FindAll(author => author is not (Person or Unattended or Reaction));

        static void Add(string path, string author)
        {
            var authors = Authors(path);
            if (authors.Contains(author))
                return;
            authors.Add(author);
            if (authors.Count > MaxChanges)
            {
                authors.RemoveAt(authors.FindIndex(one => one is not (Person or Unattended or Reaction or Forgotten)));
                if (!authors.Contains(Forgotten))
                    authors.Add(Forgotten);
            }
            Session.Set(SessionKey(path), string.Join("\n", authors));
        }

        void Tick()
        {
            CatchUp();
            origin!.Tick();
        }

        /// <summary>Gives each change that has been made so far to its author.</summary>
        void CatchUp()
        {
            var now = origin!.Now();
            assetsNeedScan |= now == Origin.Person;
            if (now == Origin.Ours)
                UnsavedAssets.StampWatched();
            else
                UnsavedAssets.StopWatching();
            poll.Run();
        }

        static string AuthorNow()
        {
            var now = origin!.Now();
            if (now == Origin.Ours)
                return Reaction;
            Session.SetNumber(ForeignChangesKey, ForeignChangeCount + 1);
            return now == Origin.Person ? Person : Unattended;
        }

        static void OnDirtied(Scene scene)
        {
            if (!origin!.IsSwitchingMode)
                Mark(new HashSet<Scene> { scene });
        }

        static void OnFoundDirty(Scene scene)
        {
            foreach (var scope in Editable())
                if (scope.Scene == scene && Authors(scope.Path).Count == 0)
                    Add(scope.Path, AuthorNow());
        }

        static void Mark(HashSet<Scene> scenes)
        {
            foreach (var scope in Editable())
                if (scenes.Contains(scope.Scene))
                    Add(scope.Path, AuthorNow());
        }

        static void OnChangesPublished(ref ObjectChangeEventStream stream)
        {
            if (origin!.Now() == Origin.Ours)
                return;
            var changes = new PublishedChanges(ref stream);
            Mark(changes.Scenes);
            foreach (var path in changes.Assets)
                Add(path, AuthorNow());
        }
    }
}
