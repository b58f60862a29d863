#nullable enable
using System.Collections.Generic;
using System.IO;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Window
{
    /// <summary>Refuses the families of commands that the user has switched off: each has a file in the folder "off".</summary>
    internal sealed class FamilySwitches : ICommandHook
    {
        readonly string stateFolder;
        readonly CommandTable table;

        /// <summary>The families that are off although their file couldn't be written.</summary>
        readonly HashSet<string> unsaved = new();

        public FamilySwitches(string stateFolder, CommandTable table) =>
            (this.stateFolder, this.table) = (stateFolder, table);

        public IEnumerable<string> Families => table.Features;

        public bool IsOn(string family) => !unsaved.Contains(family) && !File.Exists(FileOf(family));

        /// <summary>If this throws, the family is off.</summary>
        public void Set(string family, bool on)
        {
            unsaved.Add(family);
            if (!on)
            {
                OwnFiles.Prepare(stateFolder);
                Directory.CreateDirectory(Path.GetDirectoryName(FileOf(family))!);
                File.WriteAllText(FileOf(family), "");
            }
            else if (File.Exists(FileOf(family)))
                File.Delete(FileOf(family));
            unsaved.Remove(family);
        }

        public void Enter(WorkItem work, bool isFirst)
        {
            if (isFirst && !IsOn(work.Command.Declared.Feature))
                throw new CommandException(
                    Codes.Denied,
                    $"The user has switched off the \"{work.Command.Declared.Feature}\" commands in Unity."
                );
        }

        public void Leave(WorkItem work, Reply? reply) { }

        string FileOf(string family) => Path.Combine(stateFolder, "off", family);
    }
}
