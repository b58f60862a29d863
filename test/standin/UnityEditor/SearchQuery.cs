#nullable disable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor.Search;
using UnityEngine;

namespace Standin
{
    /// <summary>Parses words, "t:", "l:", "dir:" and "ext:", with "and", "or", "-" and parentheses. It skips toggles.</summary>
    sealed class SearchQuery
    {
        const StringComparison AnyCase = StringComparison.OrdinalIgnoreCase;

        readonly Queue<string> tokens;
        readonly List<SearchQueryError> errors;

        SearchQuery(SearchContext context)
        {
            tokens = new Queue<string>(
                Regex
                    .Matches(context.query, "[-()]|(\"[^\"]*\"|[^\\s()])+")
                    .Cast<Match>()
                    .Select(match => match.Value)
                    .Where(token => !token.StartsWith("+"))
            );
            errors = context.errors;
        }

        /// <summary>An empty or faulty query matches nothing.</summary>
        public static Predicate<SearchItem> Parse(SearchContext context)
        {
            var query = new SearchQuery(context);
            if (query.tokens.Count == 0)
                return _ => false;
            var matches = query.Any();
            if (query.tokens.Count > 0)
                query.Fail("Mismatched parentheses.");
            return query.errors.Count == 0 ? matches : _ => false;
        }

        Predicate<SearchItem> Fail(string reason)
        {
            errors.Add(new SearchQueryError(reason));
            return _ => false;
        }

        bool At(string token) => tokens.Count > 0 && tokens.Peek().Equals(token, AnyCase);

        bool Take(string token) => At(token) && tokens.Dequeue() != null;

        Predicate<SearchItem> Any()
        {
            var choices = new List<Predicate<SearchItem>> { All() };
            while (Take("or"))
                choices.Add(All());
            return item => choices.Exists(matches => matches(item));
        }

        Predicate<SearchItem> All()
        {
            var terms = new List<Predicate<SearchItem>>();
            while (tokens.Count > 0 && !At("or") && !At(")"))
                if (!Take("and"))
                    terms.Add(Term());
            return item => terms.TrueForAll(matches => matches(item));
        }

        Predicate<SearchItem> Term()
        {
            if (Take("-"))
            {
                var excluded = Term();
                return item => !excluded(item);
            }
            if (Take("("))
            {
                var group = Any();
                return Take(")") ? group : Fail("Mismatched parentheses.");
            }
            if (tokens.Count == 0)
                return Fail("Missing operand.");
            var parts = tokens.Dequeue().Replace("\"", "").Split(new[] { ':', '=' }, 2);
            var value = parts.Last();
            if (parts.Length == 1)
                return item => item.label.IndexOf(value, AnyCase) >= 0;
            return parts[0].ToLowerInvariant() switch
            {
                "t" => item => TypeNames(item).Contains(value, StringComparer.OrdinalIgnoreCase),
                "l" => item =>
                    Native.Get(AssetIndex.Labels, item.path).Contains(value, StringComparer.OrdinalIgnoreCase),
                "dir" => item => $"/{item.path}".IndexOf($"/{value.Trim('/')}/", AnyCase) >= 0,
                "ext" => item => item.path.EndsWith($".{value}", AnyCase),
                _ => Fail($"Unknown filter \"{parts[0]}\"."),
            };
        }

        static IEnumerable<string> TypeNames(SearchItem item)
        {
            var target = item.ToObject();
            var holders = target is GameObject gameObject
                ? gameObject.GetComponents<Component>().Prepend(target)
                : new[] { target };
            foreach (var holder in holders)
                for (var type = holder?.GetType(); type != null; type = type.BaseType)
                    yield return type.Name;
            yield return Path.GetExtension(item.path) switch
            {
                ".prefab" => "prefab",
                ".unity" => "scene",
                ".cs" => "script",
                _ => null,
            };
        }
    }
}
