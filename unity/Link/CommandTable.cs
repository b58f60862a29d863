#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    internal sealed class Command
    {
        public Command(
            Request.CommandOneofCase key,
            string feature,
            bool isChange,
            Func<Request, Job> start,
            Func<byte[], Job>? resume
        )
        {
            Key = key;
            Name = string.Concat(
                key.ToString().Select((c, i) => (i > 0 && char.IsUpper(c) ? "_" : "") + char.ToLowerInvariant(c))
            );
            Feature = feature;
            IsChange = isChange;
            Start = start;
            Resume = resume;
        }

        public Request.CommandOneofCase Key { get; }

        /// <summary>As in ipc.proto.</summary>
        public string Name { get; }
        public string Feature { get; }
        public bool IsChange { get; }
        public Func<Request, Job> Start { get; }
        public Func<byte[], Job>? Resume { get; }
    }

    /// <summary>The commands that this Editor offers. It is filled before the link opens, and only read after.</summary>
    internal sealed class CommandTable
    {
        public const string LogFeature = "events.log";

        readonly Dictionary<int, Command> commands = new();
        readonly HashSet<string> features = new() { LogFeature };

        /// <summary>They are entered in this order, and left in the opposite one.</summary>
        public List<ICommandHook> Hooks { get; } = new();

        public void Read(Request.CommandOneofCase key, string feature, Func<Request, Reply> run) =>
            ReadJob(key, feature, request => new SingleStep(request, run));

        public void Change(Request.CommandOneofCase key, string feature, Func<Request, Reply> run) =>
            ChangeJob(key, feature, request => new SingleStep(request, run));

        public void ReadJob(Request.CommandOneofCase key, string feature, Func<Request, Job> start) =>
            Add(new Command(key, feature, false, start, null));

        public void ChangeJob(
            Request.CommandOneofCase key,
            string feature,
            Func<Request, Job> start,
            Func<byte[], Job>? resume = null
        ) => Add(new Command(key, feature, true, start, resume));

        public Command? Find(Request.CommandOneofCase key) =>
            commands.TryGetValue((int)key, out var found) ? found : null;

        public bool Offers(string feature) => features.Contains(feature);

        void Add(Command command)
        {
            commands.Add((int)command.Key, command);
            features.Add(command.Feature);
        }

        sealed class SingleStep : Job
        {
            readonly Request request;
            readonly Func<Request, Reply> run;

            public SingleStep(Request request, Func<Request, Reply> run)
            {
                this.request = request;
                this.run = run;
            }

            public override Reply Step() => run(request);
        }
    }
}
