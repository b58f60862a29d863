#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>The commands that this Editor offers. It is filled before the link opens, and only read after.</summary>
    internal sealed class CommandTable
    {
        public const string LogFeature = "events.log";

        readonly Dictionary<int, Command> commands;

        public CommandTable(IEnumerable<Command> declared) =>
            commands = declared.ToDictionary(command => (int)command.Key);

        /// <summary>They are entered in this order, and left in the opposite one.</summary>
        public List<ICommandHook> Hooks { get; } = new();

        /// <summary>The commands' features, in the order of ipc.proto.</summary>
        public IEnumerable<string> Features =>
            commands.OrderBy(entry => entry.Key).Select(entry => entry.Value.Declared.Feature).Distinct();

        public Command? Find(Request.CommandOneofCase key) =>
            commands.TryGetValue((int)key, out var found) ? found : null;
    }
}
