#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;

namespace Sceneward.Commands
{
    /// <summary>Evaluates an expression by reflection. A step is taken only if it has no side effects.</summary>
    internal static class Query
    {
        const int MaxCandidates = 60;
        const int MaxTypeNameParts = 12;

        [Command(nameof(Request.Query), "code", CommandKind.Read)]
        public static QueryReply Run(QueryRequest request)
        {
            try
            {
                return new QueryReply { Value = ValueWriter.FromRead(Evaluate(request)) };
            }
            catch (QueryNeedsCode reason)
            {
                return new QueryReply { NeedsCode = reason.Message };
            }
        }

        static object? Evaluate(QueryRequest expression)
        {
            var steps = expression.Steps;
            if (expression.Literal is { } literal)
                return Follow(ValueOf(literal), steps, 0);
            if (expression.Symbol != "")
                return Follow(Operate(expression.Symbol, expression.Operands), steps, 0);
            var (type, first) = Root(steps);
            return Follow(Take(steps[first], type, null), steps, first + 1);
        }

        static object? Operate(string symbol, List<QueryRequest> operands)
        {
            var left = Evaluate(operands[0]);
            if (operands.Count == 1)
                return QueryOperators.Unary(symbol, left);
            if (symbol is "&&" or "||")
            {
                var result = left is bool known && known != (symbol == "||") ? Evaluate(operands[1]) : left;
                return result is bool ? result : throw QueryOperators.NeedsCompiler(symbol);
            }
            try
            {
                return QueryOperators.Binary(symbol, left, Evaluate(operands[1]));
            }
            catch (Exception error) when (error.GetBaseException() is ArithmeticException cause)
            {
                throw new CommandException(Codes.CodeFailed, $"{symbol} threw {cause.GetType().Name}.");
            }
        }

        static object? Follow(object? value, List<QueryStep> steps, int first)
        {
            for (var index = first; index < steps.Count; index++)
            {
                if (value == null || (value is UnityEngine.Object target && target == null))
                    return steps[index].UnlessNull
                        ? null
                        : throw new CommandException(
                            Codes.ObjectNotFound,
                            $"{(index > 0 ? steps[index - 1].Text : "The value")} is null."
                        );
                value = PlainData.Unwrap(value);
                value = Take(steps[index], value.GetType(), value);
            }
            return value;
        }

        /// <summary>The type that the chain starts with, and the index of the step that follows its name.</summary>
        static (Type Type, int Next) Root(List<QueryStep> steps)
        {
            var names = steps.TakeWhile(step => step.Name != "" && !step.IsCall).Select(step => step.Name).ToList();
            // The longest name wins: in Editor.Tool.count, Editor may be a namespace and not Unity's class.
            for (var count = Math.Min(names.Count, MaxTypeNameParts); count > 0; count--)
            {
                if (QueryTypes.Find(string.Join(".", names.Take(count))) is not { } type)
                    continue;
                return count < steps.Count
                    ? (type, count)
                    : throw new CommandException(Codes.InvalidArgument, $"{type.FullName} is a type. Name a member.");
            }
            throw names.Count == 0
                ? new QueryNeedsCode("it starts with no type")
                : QueryTypes.NotFound(string.Join(".", names));
        }

        /// <param name="target">Null for a static member.</param>
        static object? Take(QueryStep step, Type type, object? target)
        {
            try
            {
                return step.Name == "" ? Index(step, target)
                    : step.IsCall ? Call(step, type, target)
                    : Read(step, type, target);
            }
            catch (Exception error) when (error is not (CommandException or QueryNeedsCode))
            {
                var cause = error.GetBaseException();
                var message = $"{step.Text} threw {cause.GetType().Name}: {cause.Message}";
                throw new CommandException(Codes.CodeFailed, Text.Cut(message, 2000));
            }
        }

        /// <summary>Lists members, the most derived first. Only the project's types show private ones.</summary>
        static IEnumerable<MemberInfo> Members(Type type, object? target, string? name = null)
        {
            var kind = BindingFlags.DeclaredOnly | (target == null ? BindingFlags.Static : BindingFlags.Instance);
            for (var owner = type; owner != null; owner = owner.BaseType)
            {
                var access = DomainAssemblies.IsFromProject(owner.Assembly) ? Internals.AnyAccess : BindingFlags.Public;
                foreach (
                    var member in name == null ? owner.GetMembers(kind | access) : owner.GetMember(name, kind | access)
                )
                    yield return member;
            }
        }

        static object? Read(QueryStep step, Type type, object? target)
        {
            var member = Members(type, target, step.Name).FirstOrDefault(one => one is FieldInfo or PropertyInfo);
            if (member is PropertyInfo property)
            {
                if (HarmlessMembers.Allows(property))
                    return property.GetValue(target);
                member = FieldGetters.FieldOf(property)
                    ?? throw new QueryNeedsCode($"{NameOf(property)} runs a getter");
            }
            if (member is not FieldInfo field)
                throw Missing(step, type, target);
            var owner = field.DeclaringType!;
            if (field.IsLiteral)
                return field.FieldType.IsEnum
                    ? Enum.ToObject(field.FieldType, field.GetRawConstantValue()!)
                    : field.GetRawConstantValue();
            return !field.IsStatic || StaticInitializers.AreHarmless(owner)
                ? field.GetValue(target)
                : throw new QueryNeedsCode($"it may run the static constructor of {owner.Name}");
        }

        static Exception Missing(QueryStep step, Type type, object? target)
        {
            if (target != null && type.GetInterfaces().Any(face => face.GetMember(step.Name).Length > 0))
                return new QueryNeedsCode($"{step.Name} runs a getter of an interface");
            var names = Members(type, target)
                .Where(one =>
                    one is FieldInfo or PropertyInfo && char.IsLetter(one.Name.TrimStart('_').FirstOrDefault())
                )
                .Select(one => one.Name)
                .Distinct()
                .OrderBy(name => name.IndexOf(step.Name, StringComparison.OrdinalIgnoreCase) < 0);
            var kind = target == null ? "static field or property" : "field or property";
            return new CommandException(
                Codes.PropertyNotFound,
                $"{PlainData.NameOf(type)} has no {kind} named {step.Name}.",
                names.Take(MaxCandidates)
            );
        }

        static object? Call(QueryStep step, Type type, object? target)
        {
            var methods = Members(type, target, step.Name).OfType<MethodInfo>().ToList();
            if (methods.Count == 0 || !methods.All(HarmlessMembers.Allows))
                throw new QueryNeedsCode($"it calls {PlainData.NameOf(type)}.{step.Name}");
            var given = step.Arguments.Select(ValueOf).ToArray();
            var typeArgument = step.TypeArgument == "" ? null : QueryTypes.Get(step.TypeArgument);
            foreach (var method in methods.OrderBy(one => one.GetParameters().Length))
            {
                var wanted = method.GetParameters();
                var fits =
                    method.GetGenericArguments().Length == (typeArgument == null ? 0 : 1)
                    && given.Length <= wanted.Length
                    && wanted.All(one =>
                        one.Position < given.Length
                            ? one.ParameterType.IsInstanceOfType(given[one.Position])
                            : one.HasDefaultValue
                    );
                if (fits)
                    return (typeArgument == null ? method : method.MakeGenericMethod(typeArgument)).Invoke(
                        target,
                        given.Concat(wanted.Skip(given.Length).Select(one => one.DefaultValue)).ToArray()
                    );
            }
            throw new QueryNeedsCode($"only the compiler can fit the arguments of {step.Name}");
        }

        static object? Index(QueryStep step, object? target)
        {
            var keys = step.Arguments.Select(ValueOf).ToArray();
            var isCollection = target != null && PlainData.IsCollection(target.GetType());
            switch (target, keys.Length == 1 ? keys[0] : null)
            {
                case (Array array, _) when keys.All(key => key is int):
                    return array.GetValue(keys.Cast<int>().ToArray());
                case (string text, int index):
                    return text[index];
                case (IList list, int index) when isCollection:
                    return list[index];
                case (IDictionary dictionary, { } key) when isCollection && ComparesPlainly(dictionary, key):
                    return dictionary.Contains(key)
                        ? dictionary[key]
                        : throw new CommandException(Codes.PropertyNotFound, $"{step.Text}: there is no such key.");
                case ({ } vector, int index)
                    when HarmlessMembers.IsMathType(vector.GetType())
                        && vector.GetType().GetProperty("Item") is { } item:
                    return item.GetValue(vector, new object[] { index });
                default:
                    throw new QueryNeedsCode($"{step.Text} runs an indexer");
            }
        }

        /// <summary>A lookup calls the comparer and the keys' Equals, and either may be the project's.</summary>
        static bool ComparesPlainly(IDictionary dictionary, object key) =>
            dictionary.GetType() is var type
            && type.GetGenericArguments().FirstOrDefault() == key.GetType()
            && type.GetProperty("Comparer")?.GetValue(dictionary) is { } comparer
            && comparer.GetType().Assembly == typeof(object).Assembly
            // Comparer.Create wraps a delegate, which may be the project's.
            && !comparer.GetType().Name.StartsWith("Comparison", StringComparison.Ordinal);

        static object? ValueOf(QueryArgument argument) =>
            argument.KindCase switch
            {
                QueryArgument.KindOneofCase.Text => argument.Text,
                QueryArgument.KindOneofCase.Whole => argument.Whole,
                QueryArgument.KindOneofCase.Single => argument.Single,
                QueryArgument.KindOneofCase.Real => argument.Real,
                QueryArgument.KindOneofCase.IsNull => null,
                QueryArgument.KindOneofCase.Flag => argument.Flag,
                QueryArgument.KindOneofCase.Type => QueryTypes.Get(argument.Type),
                _ => EnumMember(argument.Member) ?? throw new QueryNeedsCode($"{argument.Member} is no literal"),
            };

        static object? EnumMember(string name) =>
            name.LastIndexOf('.') is var dot and > 0
            && QueryTypes.Find(name.Substring(0, dot)) is { IsEnum: true } type
            && Enum.IsDefined(type, name.Substring(dot + 1))
                ? Enum.Parse(type, name.Substring(dot + 1))
                : null;

        static string NameOf(MemberInfo member) => $"{PlainData.NameOf(member.DeclaringType!)}.{member.Name}";
    }
}
