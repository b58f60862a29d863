#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Sceneward.Commands
{
    /// <summary>
    /// What must be saved or discarded before a test run or a build. If anything were left unsaved, Unity would ask
    /// about scenes in a modal dialog, and would save assets without asking.
    /// </summary>
    internal sealed class SaveAllPlan
    {
        readonly List<string> ours;
        readonly List<string> needChoice;
        readonly string choice;

        /// <summary>Throws if there is work that the choice does not allow to be saved or dropped.</summary>
        public SaveAllPlan(string choice, bool withAssets)
        {
            this.choice = choice;
            var dirty = UnsavedWork.DirtyScenes().Concat(withAssets ? DirtyAssets() : Array.Empty<string>()).ToList();
            needChoice = dirty.FindAll(path => path == "" || UnsavedWork.HasPersonsChanges(path));
            ours = dirty.Except(needChoice).ToList();
            if (choice == "")
                UnsavedWork.Refuse(needChoice);
            UnsavedWork.RefuseToSaveUntitled(needChoice, choice);
        }

        public IEnumerable<string> Preview() =>
            needChoice
                .Select(path =>
                    $"{(choice == UnsavedWork.DiscardChoice ? "Discard" : "Save")} the unsaved changes of {UnsavedWork.Name(path)}"
                )
                .Concat(ours.Select(path => $"Save {path}"));

        public List<string> Apply()
        {
            ours.ForEach(FileRecorder.MakeWritable);
            return UnsavedWork.Settle(needChoice, choice).Concat(UnsavedWork.Settle(ours, "")).ToList();
        }

        static IEnumerable<string> DirtyAssets() =>
            UnsavedAssets.All().Where(path => path.StartsWith("Assets/", StringComparison.Ordinal));
    }
}
