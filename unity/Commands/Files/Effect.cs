#nullable enable
using System.Collections.Generic;
using System.Linq;
using Sceneward.Link;

namespace Sceneward.Commands
{
    /// <summary>One effect of src/common/effects.ts, or a part of one, as JSON.</summary>
    internal sealed class Effect
    {
        readonly List<string> members = new();

        public static Effect Of(string kind) => new Effect().Add("kind", kind);

        public Effect Add(string name, string? text) =>
            text == null ? Nested(name, "null") : Plain(new Json().Add(name, text));

        public Effect Add(string name, bool flag) => Plain(new Json().Add(name, flag));

        public Effect Add(string name, IEnumerable<Json> items) => Plain(new Json().Add(name, items));

        public Effect Add(string name, Effect part) => Nested(name, part.ToString());

        public Effect AddIds(string name, IEnumerable<string> ids) =>
            Nested(name, "[" + string.Join(",", ids.Select(id => $"\"{Snapshots.Plain(id)}\"")) + "]");

        public override string ToString() => "{" + string.Join(",", members) + "}";

        Effect Plain(Json member)
        {
            var text = member.ToString();
            members.Add(text.Substring(1, text.Length - 2));
            return this;
        }

        Effect Nested(string name, string json)
        {
            members.Add($"\"{name}\":{json}");
            return this;
        }
    }
}
