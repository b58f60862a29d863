using System;
using System.Collections.Generic;
using System.Linq;

namespace Standin
{
    /// <summary>Paths as SerializedProperty and prefab overrides spell them: "items.Array.data[2].count".</summary>
    public static class PropertyPath
    {
        const string Size = "[size]";

        static string[] Steps(string path) =>
            path.Replace(".Array.data[", ".[").Replace(".Array.size", "." + Size).Split('.');

        static int Index(string step) => int.Parse(step.Substring(1, step.Length - 2));

        public static Node? Get(Node root, string path)
        {
            if (ManagedRegistry.Split(path) is var (id, below))
                return ManagedRegistry.Get(root, id, below);
            Node? node = root;
            foreach (var step in Steps(path))
            {
                if (node == null)
                    return null;
                if (step == Size)
                    node = new Scalar(node.Items.Length);
                else
                    node = step.StartsWith("[", StringComparison.Ordinal)
                        ? node.Items.ElementAtOrDefault(Index(step))
                        : node[step];
            }
            return node;
        }

        public static Map Set(Map root, string path, Node value) =>
            ManagedRegistry.Split(path) is var (id, below)
                ? ManagedRegistry.Set(root, id, below, value)
                : (Map)Set(root, Steps(path), 0, value);

        static Node Set(Node? node, string[] steps, int at, Node value)
        {
            if (at == steps.Length)
                return node is Map { IsManagedReference: true } && value is Scalar
                    ? ManagedRegistry.Reference(value.Text)
                    : value;
            var step = steps[at];
            if (!step.StartsWith("[", StringComparison.Ordinal))
                return (node as Map ?? Map.Empty).With(step, Set(node?[step], steps, at + 1, value));
            var items = (node ?? Seq.Empty).Items.ToList();
            if (step == Size)
            {
                var size = (int)value.AsLong();
                while (items.Count < size)
                    items.Add(items.LastOrDefault() ?? Scalar.Empty);
                return new Seq(items.Take(size));
            }
            var index = Index(step);
            if (index < items.Count)
                items[index] = Set(items[index], steps, at + 1, value);
            return new Seq(items);
        }

        /// <summary>Every value that an override could name, each array's size before its elements.</summary>
        public static IEnumerable<(string Path, Node Value)> Leaves(Node node, string path = "")
        {
            if (node is Map { IsManagedReference: true })
                return new[] { (path, (Node)new Scalar(node.Text)) };
            if (node is Map map)
                return map.Keys.SelectMany(
                    (key, index) =>
                        ManagedRegistry.Is(key, map.Values[index])
                            ? ManagedRegistry.Leaves(map)
                            : Leaves(map.Values[index], path == "" ? key : $"{path}.{key}")
                );
            if (node is Seq)
                return node
                    .Items.SelectMany((item, index) => Leaves(item, $"{path}.Array.data[{index}]"))
                    .Prepend(($"{path}.Array.size", new Scalar(node.Items.Length)));
            return new[] { (path, node) };
        }
    }
}
