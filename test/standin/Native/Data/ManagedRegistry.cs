using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>
    /// The objects of a script's [SerializeReference] fields, which follow its other fields. An override names one as
    /// "managedReferences[id]", whose own value is its type.
    /// </summary>
    public static class ManagedRegistry
    {
        const string Key = "references";
        const string Prefix = "managedReferences[";

        public const string NullId = "-2";

        public static readonly Map Null = Reference(NullId);

        public static Map Reference(string id) => Map.Empty.With("rid", new Scalar(id));

        public static bool Is(string key, Node? value) => key == Key && value?["RefIds"] != null;

        public static string PathOf(string id) => $"{Prefix}{id}]";

        static Node[] Entries(Node root) => root[Key]?.ItemsAt("RefIds") ?? Array.Empty<Node>();

        public static Map? Entry(Node root, string id) =>
            (Map?)Array.Find(Entries(root), one => one.TextAt("rid") == id);

        /// <summary>As "Assembly Namespace.Outer/Inner", and empty for null.</summary>
        public static string TypeName(Node? entry) =>
            entry?["type"] is Node type && type.TextAt("class") != ""
                ? $"{type.TextAt("asm")} {$"{type.TextAt("ns")}.{type.TextAt("class")}".TrimStart('.')}"
                : "";

        public static Map NewEntry(string id, string typeName)
        {
            var (space, dot) = (typeName.IndexOf(' '), typeName.LastIndexOf('.'));
            var parts = new[]
            {
                typeName.Substring(Math.Max(space, dot) + 1),
                dot > space ? typeName.Substring(space + 1, dot - space - 1) : "",
                typeName.Substring(0, Math.Max(space, 0)),
            };
            var values = parts.Select(part => (Node)new Scalar(part)).ToArray();
            return Reference(id).With("type", new Map(new[] { "class", "ns", "asm" }, values, true));
        }

        /// <summary>Of two entries with one id, the first stays.</summary>
        public static Map With(Map root, IEnumerable<Node> entries)
        {
            var sorted = entries
                .GroupBy(one => one["rid"]!.AsLong())
                .OrderBy(same => same.Key)
                .Select(same => same.First());
            return root.With(Key, Map.Empty.With("version", new Scalar(2)).With("RefIds", new Seq(sorted)));
        }

        /// <summary>Adds the objects that only the other has.</summary>
        public static Map Merge(Map root, Node other) =>
            Entries(other).Length == 0 ? root : With(root, Entries(root).Concat(Entries(other)));

        /// <summary>The ids of the objects that a value refers to, also through each other.</summary>
        public static HashSet<string> Reachable(Node root, Node value)
        {
            var found = new HashSet<string>();
            void Visit(Node? node)
            {
                if (node is not Map { IsManagedReference: true })
                    Array.ForEach((node as Map)?.Values ?? node?.Items ?? Array.Empty<Node>(), Visit);
                else if (node.Text != NullId && found.Add(node.Text))
                    Visit(Entry(root, node.Text)?["data"]);
            }
            if (Entries(root).Length > 0)
                Visit(value);
            return found;
        }

        /// <summary>Null unless the path starts at a managed object.</summary>
        internal static (string Id, string Below)? Split(string path) =>
            path.StartsWith(Prefix, StringComparison.Ordinal) && path.IndexOf(']') is var end
                ? (path.Substring(Prefix.Length, end - Prefix.Length), path.Substring(end + 1).TrimStart('.'))
                : null;

        internal static Node? Get(Node root, string id, string below) =>
            Entry(root, id) is not Map entry ? null
            : below == "" ? new Scalar(TypeName(entry))
            : PropertyPath.Get(entry["data"] ?? Map.Empty, below);

        /// <summary>A value for an object that is not there is dropped, as an unused override is.</summary>
        internal static Map Set(Map root, string id, string below, Node value)
        {
            var old = Entry(root, id);
            var entry =
                below != "" ? old?.With("data", PropertyPath.Set(old["data"] as Map ?? Map.Empty, below, value))
                : TypeName(old) == value.Text ? old
                : NewEntry(id, value.Text);
            return entry == null ? root : With(root, Entries(root).Prepend(entry));
        }

        internal static IEnumerable<(string Path, Node Value)> Leaves(Node root) =>
            Entries(root)
                .Where(entry => entry.TextAt("rid") != NullId)
                .SelectMany(entry =>
                    PropertyPath
                        .Leaves(entry["data"] as Map ?? Map.Empty, PathOf(entry.TextAt("rid")))
                        .Prepend((PathOf(entry.TextAt("rid")), new Scalar(TypeName(entry))))
                );
    }
}
