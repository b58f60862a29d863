#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Sceneward.Commands
{
    /// <summary>C#'s operators, for the types where none of them can be the project's own code.</summary>
    internal static class QueryOperators
    {
        static readonly Dictionary<string, string> methodNames = new()
        {
            ["+"] = "op_Addition",
            ["-"] = "op_Subtraction",
            ["*"] = "op_Multiply",
            ["/"] = "op_Division",
            ["=="] = "op_Equality",
            ["!="] = "op_Inequality",
        };

        public static object? Unary(string symbol, object? value) =>
            (symbol, Promoted(value)) switch
            {
                ("!", bool flag) => (object)!flag,
                ("-", int number) => -number,
                ("-", long number) => -number,
                ("-", float number) => -number,
                ("-", double number) => -number,
                _ => throw NeedsCompiler(symbol),
            };

        public static object? Binary(string symbol, object? left, object? right)
        {
            if (left is Enum && left.GetType() == right?.GetType())
                return Compare(symbol, ((IComparable)left).CompareTo(right));
            // A uint is compared as a long, but its arithmetic wraps round at another place.
            if ((left is uint || right is uint) && "+-*/%".Contains(symbol))
                throw NeedsCompiler(symbol);
            var (a, b) = (Promoted(left), Promoted(right));
            if (IsNumber(a) && IsNumber(b))
                return OfNumbers(symbol, a!, b!);
            if (symbol == "+" && a is string first && b is string second)
                return first + second;
            if (OfVectors(symbol, a, b) is { } result)
                return result;
            if (symbol is "==" or "!=")
                return AreEqual(a, b) == (symbol == "==");
            // What "?." left without a value is neither more nor less than a number, and its sum is null.
            if ((a == null && IsNumber(b)) || (b == null && IsNumber(a)))
                return symbol[0] is '<' or '>' ? false : null;
            throw NeedsCompiler(symbol);
        }

        public static QueryNeedsCode NeedsCompiler(string symbol) => new($"only the compiler can apply {symbol} there");

        static bool IsNumber(object? value) => value is int or long or float or double;

        static object? Promoted(object? value) =>
            value switch
            {
                byte or sbyte or short or ushort or char => Convert.ToInt32(value),
                uint number => (long)number,
                _ => value,
            };

        static object OfNumbers(string symbol, object a, object b)
        {
            if (a is double || b is double)
                return OfReals(symbol, Convert.ToDouble(a), Convert.ToDouble(b));
            if (a is float || b is float)
            {
                var real = OfReals(symbol, Convert.ToSingle(a), Convert.ToSingle(b));
                return real is double number ? (float)number : real;
            }
            var whole = OfWholes(symbol, Convert.ToInt64(a), Convert.ToInt64(b));
            return whole is long wide && a is int && b is int ? unchecked((int)wide) : whole;
        }

        static object OfReals(string symbol, double a, double b) =>
            symbol switch
            {
                "+" => (object)(a + b),
                "-" => a - b,
                "*" => a * b,
                "/" => a / b,
                "%" => a % b,
                _ => double.IsNaN(a) || double.IsNaN(b) ? symbol == "!=" : Compare(symbol, a.CompareTo(b)),
            };

        static object OfWholes(string symbol, long a, long b) =>
            symbol switch
            {
                "+" => (object)unchecked(a + b),
                "-" => unchecked(a - b),
                "*" => unchecked(a * b),
                "/" => a / b,
                "%" => a % b,
                _ => Compare(symbol, a.CompareTo(b)),
            };

        static bool Compare(string symbol, int order) =>
            symbol switch
            {
                "==" => order == 0,
                "!=" => order != 0,
                "<" => order < 0,
                "<=" => order <= 0,
                ">" => order > 0,
                ">=" => order >= 0,
                _ => throw NeedsCompiler(symbol),
            };

        /// <summary>Null unless one of Unity's vectors or the like declares the operator for exactly these types.</summary>
        static object? OfVectors(string symbol, object? a, object? b)
        {
            if (a == null || b == null || !methodNames.TryGetValue(symbol, out var name))
                return null;
            var types = new[] { a.GetType(), b.GetType() };
            return types
                .Where(HarmlessMembers.IsMathType)
                .Select(type => type.GetMethod(name, types))
                .FirstOrDefault(method => method != null)
                ?.Invoke(null, new[] { a, b });
        }

        static bool AreEqual(object? a, object? b)
        {
            if (DeclaresEquality(a) || DeclaresEquality(b))
                throw new QueryNeedsCode("== runs the project's own operator");
            return (a, b) switch
            {
                // A destroyed object equals null.
                (UnityEngine.Object or null, UnityEngine.Object or null) => (UnityEngine.Object?)a
                    == (UnityEngine.Object?)b,
                (null, _) or (_, null) => false,
                (string, string) or (bool, bool) => a.Equals(b),
                _ => throw NeedsCompiler("=="),
            };
        }

        static bool DeclaresEquality(object? value) =>
            value
                ?.GetType()
                .GetMember("op_Equality", BindingFlags.Public | BindingFlags.Static | BindingFlags.FlattenHierarchy)
                .Any(member => DomainAssemblies.IsFromProject(member.DeclaringType!.Assembly)) == true;
    }
}
