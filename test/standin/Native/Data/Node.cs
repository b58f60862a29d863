using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Standin
{
    /// <summary>Serialized data. It is immutable, so Undo snapshots and prefab instances share it freely.</summary>
    public abstract class Node
    {
        public virtual Node? this[string key] => null;
        public virtual string Text => "";
        public virtual Node[] Items => Array.Empty<Node>();

        public string TextAt(string key) => this[key]?.Text ?? "";

        public Node[] ItemsAt(string key) => this[key]?.Items ?? Array.Empty<Node>();

        public Ref RefAt(string key) => this[key] as Ref ?? Ref.Null;

        public float FloatAt(string key) => (float)(this[key]?.AsDouble() ?? 0);

        public long AsLong() =>
            long.TryParse(Text, NumberStyles.Integer, CultureInfo.InvariantCulture, out var signed) ? signed
            : ulong.TryParse(Text, out var unsigned) ? (long)unsigned
            : (long)AsDouble();

        public double AsDouble() =>
            double.TryParse(Text, NumberStyles.Float, CultureInfo.InvariantCulture, out var value) ? value : 0;

        public Node MapReferences(Func<Ref, Ref> change)
        {
            if (this is Ref reference)
                return change(reference);
            var children = this is Map map ? map.Values : Items;
            var changed = children;
            for (var index = 0; index < children.Length; index++)
            {
                var child = children[index].MapReferences(change);
                if (child == children[index])
                    continue;
                if (changed == children)
                    changed = (Node[])children.Clone();
                changed[index] = child;
            }
            if (changed == children)
                return this;
            return this is Map old ? new Map(old.Keys, changed, old.Flow) : (Node)new Seq(changed);
        }
    }

    public sealed class Scalar : Node
    {
        public static readonly Scalar Empty = new Scalar("");

        public Scalar(string text) => Text = text;

        public Scalar(long number) => Text = number.ToString(CultureInfo.InvariantCulture);

        public Scalar(float number) => Text = number.ToString("R", CultureInfo.InvariantCulture);

        public Scalar(bool flag) => Text = flag ? "1" : "0";

        public override string Text { get; }
    }

    public sealed class Seq : Node
    {
        public static readonly Seq Empty = new Seq(Array.Empty<Node>());

        public Seq(IEnumerable<Node> items) => Items = items as Node[] ?? items.ToArray();

        public override Node[] Items { get; }
    }

    public sealed class Map : Node
    {
        public static readonly Map Empty = new Map(Array.Empty<string>(), Array.Empty<Node>());

        public readonly string[] Keys;
        public readonly Node[] Values;

        /// <summary>Written on one line, as vectors and colors are.</summary>
        public readonly bool Flow;

        public Map(string[] keys, Node[] values, bool flow = false)
        {
            Keys = keys;
            Values = values;
            Flow = flow;
        }

        public override Node? this[string key]
        {
            get
            {
                var index = Array.IndexOf(Keys, key);
                return index < 0 ? null : Values[index];
            }
        }

        /// <summary>A [SerializeReference] field holds only its object's id, which is then its text.</summary>
        public bool IsManagedReference => Keys.Length == 1 && Keys[0] == "rid";

        public override string Text => IsManagedReference ? Values[0].Text : "";

        public Map With(string key, Node value)
        {
            var index = Array.IndexOf(Keys, key);
            if (index < 0)
                return new Map(Keys.Append(key).ToArray(), Values.Append(value).ToArray(), Flow);
            var values = (Node[])Values.Clone();
            values[index] = value;
            return new Map(Keys, values, Flow);
        }
    }

    /// <summary>Points to an object by its instance id, or else by its place in a file.</summary>
    public sealed class Ref : Node
    {
        public static readonly Ref Null = new Ref(0);

        public readonly int Id;
        public readonly long FileId;
        public readonly string Guid = "";
        public readonly int Type;

        public Ref(int id) => Id = id;

        public Ref(long fileId, string guid, int type)
        {
            FileId = fileId;
            Guid = guid;
            Type = type;
        }

        public bool IsNull => Id == 0 && FileId == 0;
    }
}
