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
    /// Tracks who has edited each open scene or prefab since it was last clean: a person, or which of our changes. An
    /// edit of unknown origin counts as a person's. A change counts for every scene that is dirty when it ends.
    /// </summary>
    internal sealed class Authorship : ICommandHook
    {
        const string Person = "person";

        /// <summary>Stands for the changes that no longer fit in the list.</summary>
        const string Forgotten = "*";
        const int MaxChanges = 500;

        // Unity publishes changes once a frame, ours and a person's alike, so only their timing marks ours.
        const int TicksUntilPublished = 2;
        const string OwnTicksKey = "OwnTicksLeft";

        static bool isInCommandStep;
        int ownTicksLeft;
        int? group;
        bool hadInput;

        public Authorship()
        {
            // What we changed just before a reload may be published only after it.
            Lifetime.BeforeReload(() => Session.SetNumber(OwnTicksKey, IsOwnChange ? (ulong)ownTicksLeft : 0));
            ownTicksLeft = (int)Session.GetNumber(OwnTicksKey);
            if (ownTicksLeft > 0)
                group = Undo.GetCurrentGroup();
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

        // A person's click or key starts a new Undo group.
        bool IsOwnChange => isInCommandStep || (ownTicksLeft > 0 && Undo.GetCurrentGroup() == group);

        public static bool HasPersonsChanges(SceneScope scope) =>
            scope.Scene.isDirty
            && Authors(scope.Path) is var authors
            && (authors.Count == 0 ? !isInCommandStep : authors.Contains(Person));

        /// <summary>The ids of our changes that the scene may hold unsaved.</summary>
        public static List<string> ChangesIn(SceneScope scope) =>
            scope.Scene.isDirty || EditorApplication.isPlaying ? Changes(scope.Path) : new List<string>();

        /// <summary>The `unsaved` field of a file effect, or null if nothing is unsaved.</summary>
        public static Json? Describe(string path)
        {
            var scope = SceneScope.Open().Find(one => one.Path == path && one.Scene.isDirty);
            if (scope == null && !(Authors(path).Contains(Person) && UnsavedWork.IsDirtyAsset(path)))
                return null;
            return new Json()
                .Add("scene", path)
                .Add("person", scope == null || HasPersonsChanges(scope))
                .Add("changes", Changes(path).Select(Snapshots.SafeName));
        }

        public static void MarkChangedByPerson(string path) => Add(path, Person);

        /// <summary>Records which of our changes a save puts into the file, where they outlast the Editor.</summary>
        public static void NoteSaved(string path)
        {
            foreach (var changes in Changes(path).Where(id => id != Forgotten).GroupBy(Snapshots.OperationOf))
                Snapshots.Append(changes.Key + ".saved", string.Join("\n", changes.Select(id => $"{id} {path}")));
        }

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
            if (work.ChangeId == null)
                return;
            Undo.FlushUndoRecordObjects();
            Update(path =>
            {
                if (Authors(path).Count == 0)
                    MarkChangedByPerson(path);
            });
            isInCommandStep = true;
        }

        public void Leave(WorkItem work, Reply? reply)
        {
            if (work.ChangeId is not { } id)
                return;
            try
            {
                Undo.FlushUndoRecordObjects();
                Update(path =>
                {
                    if (work.Command.MayEdit || Authors(path).Count == 0)
                        Add(path, id);
                });
            }
            finally
            {
                isInCommandStep = false;
            }
            if (!work.Command.MayEdit)
                return;
            group = Undo.GetCurrentGroup();
            ownTicksLeft = hadInput ? 0 : TicksUntilPublished;
        }

        static void Update(Action<string> ifDirty)
        {
            // Play mode shows copies of the scenes, and the unsaved ones come back after it.
            foreach (var scope in SceneScope.Open().Where(scope => scope.Stage != null || !EditorApplication.isPlaying))
                if (scope.Scene.isDirty)
                    ifDirty(scope.Path);
                else
                    Forget(scope.Path);
        }

        static string SessionKey(string path) => "Authors." + path;

        static List<string> Authors(string path) =>
            Session.Get(SessionKey(path)).Split('\n').Where(author => author != "").ToList();

        static List<string> Changes(string path) => Authors(path).FindAll(author => author != Person);

        static void Add(string path, string author)
        {
            var authors = Authors(path);
            if (authors.Contains(author))
                return;
            authors.Add(author);
            if (authors.Count > MaxChanges)
            {
                authors.RemoveAt(authors.FindIndex(one => one != Person && one != Forgotten));
                if (!authors.Contains(Forgotten))
                    authors.Add(Forgotten);
            }
            Session.Set(SessionKey(path), string.Join("\n", authors));
        }

        void Tick()
        {
            var now = Undo.GetCurrentGroup();
            hadInput = group != null && now != group;
            group = now;
            ownTicksLeft = hadInput ? 0 : Math.Max(0, ownTicksLeft - 1);
        }

        void OnDirtied(Scene scene)
        {
            if (!IsOwnChange)
                Mark(new HashSet<Scene> { scene });
        }

        static void Mark(HashSet<Scene> scenes)
        {
            foreach (var scope in SceneScope.Open())
                if (scenes.Contains(scope.Scene) && (scope.Stage != null || !EditorApplication.isPlaying))
                    MarkChangedByPerson(scope.Path);
        }

        void OnChangesPublished(ref ObjectChangeEventStream stream)
        {
            if (IsOwnChange)
                return;
            var changes = new PublishedChanges(ref stream);
            Mark(changes.Scenes);
            foreach (var path in changes.Assets)
                MarkChangedByPerson(path);
        }
    }
}
