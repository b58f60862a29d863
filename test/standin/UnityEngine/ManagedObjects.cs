#nullable disable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Standin
{
    /// <summary>Converts the [SerializeReference] objects of one script to and from the entries of its registry.</summary>
    sealed class ManagedObjects
    {
        // An object keeps its id for as long as it lives.
        static readonly ConditionalWeakTable<object, string> ids = new ConditionalWeakTable<object, string>();
        static readonly Random random = new Random();

        readonly Node source;
        Dictionary<string, object> read;
        Dictionary<string, Node> written;

        /// <param name="source">The script's data, from which objects are read.</param>
        public ManagedObjects(Node source) => this.source = source;

        public static string NameOf(Type type) => $"{type.Assembly.GetName().Name} {type.FullName.Replace('+', '/')}";

        /// <summary>Null for the entry of null, and for a class that is gone.</summary>
        public static Type TypeOf(Node entry) =>
            ManagedRegistry.TypeName(entry).Split(' ') is { Length: 2 } parts
                ? Wrappers
                    .ScriptAssemblies.FirstOrDefault(each => each.GetName().Name == parts[0])
                    ?.GetType(parts[1].Replace('/', '+'))
                : null;

        public Node ToNode(object value, Type declared)
        {
            written ??= new Dictionary<string, Node>();
            if (Fields.ElementType(declared) is Type element)
                return new Seq(
                    ((IList)value ?? Array.Empty<object>()).Cast<object>().Select(item => ToNode(item, element))
                );
            var id = value == null ? ManagedRegistry.NullId : ids.GetValue(value, _ => NewId());
            var entry = ManagedRegistry.NewEntry(id, value == null ? "" : NameOf(value.GetType()));
            if (
                written.TryAdd(id, entry)
                && value != null
                && Fields.Of(value, null, this, 0) is { Keys: { Length: > 0 } } data
            )
                written[id] = entry.With("data", data);
            return ManagedRegistry.Reference(id);
        }

        /// <summary>Only a script that has such fields gets a registry.</summary>
        public Map AddTo(Map fields) => written == null ? fields : ManagedRegistry.With(fields, written.Values);

        public object Find(Node reference)
        {
            var id = reference.Text;
            if ((read ??= new Dictionary<string, object>()).TryGetValue(id, out var known))
                return known;
            var entry = ManagedRegistry.Entry(source, id);
            if (TypeOf(entry) is not Type type)
                return null;
            var made = read[id] = Fields.Make(type);
            ids.Add(made, id);
            return Fields.Fill(made, entry["data"] ?? Map.Empty, this);
        }

        static string NewId() => ((long)random.Next(1, int.MaxValue) << 31 | (uint)random.Next()).ToString();
    }
}
