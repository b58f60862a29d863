#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Sceneward.Link;
using Sceneward.Protocol;
using Kind = Sceneward.Protocol.GivenKind;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>
    /// Fills a parameter class from a call's arguments. The server has checked them, but perhaps against the tool as
    /// it was before a compile, so nothing is taken on trust.
    /// </summary>
    internal static class ArgumentReader
    {
        public static object Read(Shape shape, List<GivenField> arguments) => Fields(shape, arguments, "", null);

        static object Read(Shape shape, GivenValue value, string path, object? initial = null) =>
            (shape.Kind, value.Kind) switch
            {
                (ShapeKind.Boolean, Kind.Flag) => value.Flag,
                (ShapeKind.Integer or ShapeKind.Number, Kind.Number) => Number(shape, value.Number, path),
                (ShapeKind.String, Kind.Text) => value.Text,
                (ShapeKind.Enum, Kind.Text) => Enum.Parse(shape.Type, Choice(shape, value, path)),
                (ShapeKind.Flags, Kind.List) => Flags(shape, value.Items, path),
                (ShapeKind.Reference, Kind.Text) when value.Reference != null => Reference(shape.Type, value, path),
                (ShapeKind.Vector, Kind.List) => Vector(shape, value.Items, path),
                (ShapeKind.List, Kind.List) => List(shape, value.Items, path),
                (ShapeKind.Object, Kind.Fields) => Fields(shape, value.Fields, path + ".", initial),
                _ => throw Invalid($"{path} is no {PlainData.NameOf(shape.Type)}."),
            };

        static object Number(Shape shape, double number, string path)
        {
            try
            {
                var converted = Convert.ChangeType(number, shape.Type, CultureInfo.InvariantCulture);
                var fits =
                    shape.Kind == ShapeKind.Integer
                        ? number == Math.Floor(number)
                        : converted is not float single || !float.IsInfinity(single);
                if (fits)
                    return converted;
            }
            catch (OverflowException) { }
            throw Invalid($"{path}: {Numbers.Shortest(number)} does not fit the type {shape.Type.Name}.");
        }

        static string Choice(Shape shape, GivenValue value, string path) =>
            shape.Names.Contains(value.Text)
                ? value.Text
                : throw Invalid($"{path} is not one of {string.Join(", ", shape.Names)}.");

        static object Flags(Shape shape, List<GivenValue> items, string path) =>
            Enum.Parse(
                shape.Type,
                string.Join(",", items.Select(item => Choice(shape, item, path)).DefaultIfEmpty("0"))
            );

        static object Reference(Type type, GivenValue value, string path)
        {
            UnityEngine.Object found;
            try
            {
                found = References.Resolve(value.Reference!, type.Name, inScene =>
                    EditorServices.Ids.Find(inScene, "").Object
                );
            }
            catch (CommandException refusal)
            {
                refusal.Reply.Failure!.Fields["argument"] = path;
                throw;
            }
            return type.IsInstanceOfType(found)
                ? found
                : throw Invalid($"{path}: {value.Text} is a {found.GetType().FullName}, not a {type.FullName}.");
        }

        static object Vector(Shape shape, List<GivenValue> items, string path)
        {
            var mayLackAlpha = shape.Type == typeof(UnityEngine.Color);
            if (items.Count != shape.Names.Length && !(mayLackAlpha && items.Count == 3))
                throw Invalid($"{path} takes [{string.Join(", ", shape.Names)}].");
            var parts = items.Select(item => Read(shape.Item!, item, path)).ToArray();
            return shape.Type == typeof(UnityEngine.Quaternion)
                ? UnityEngine.Quaternion.Euler((float)parts[0], (float)parts[1], (float)parts[2])
                : Activator.CreateInstance(shape.Type, parts)!;
        }

        static object List(Shape shape, List<GivenValue> items, string path)
        {
            var declared = shape.Type.GetElementType() ?? shape.Type.GetGenericArguments()[0];
            IList array = Array.CreateInstance(declared, items.Count);
            for (var index = 0; index < items.Count; index++)
                array[index] = Read(shape.Item!, items[index], $"{path}.{index}");
            return shape.Type.IsArray
                ? array
                : Activator.CreateInstance(typeof(List<>).MakeGenericType(declared), new object[] { array })!;
        }

        /// <param name="initial">What the owner's constructor put here: arguments that are left out keep its values.</param>
        static object Fields(Shape shape, List<GivenField> given, string prefix, object? initial)
        {
            foreach (var name in given.Select(field => field.Key))
                if (!shape.Parameters.Exists(parameter => parameter.Name == name))
                    throw Invalid($"There is no argument {prefix}{name}.");
            var made =
                initial == null ? Guarded(shape.Type.Name, () => Activator.CreateInstance(shape.Type))! : Copy(initial);
            foreach (var parameter in shape.Parameters)
            {
                var path = prefix + parameter.Name;
                if (given.Find(field => field.Key == parameter.Name)?.Value is { Kind: not Kind.Unspecified } value)
                {
                    var before = parameter.Shape.Kind == ShapeKind.Object ? parameter.Stored(made) : null;
                    var read = Read(parameter.Shape, value, path, before);
                    Guarded(path, () => parameter.Set(made, read));
                }
                else if (parameter.IsRequired)
                    throw Invalid($"{path} is required.");
            }
            return made;
        }

        // An initial value may be a static one, which every call shares.
        static object Copy(object initial) =>
            typeof(object)
                .GetMethod(nameof(MemberwiseClone), BindingFlags.Instance | BindingFlags.NonPublic)!
                .Invoke(initial, null)!;

        static T Guarded<T>(string what, Func<T> projectsCode)
        {
            try
            {
                return projectsCode();
            }
            catch (TargetInvocationException error)
            {
                throw Invalid($"{what}: {ExceptionText.Summary(error)}");
            }
        }

        static CommandException Invalid(string message) => new(Codes.InvalidArgument, message);
    }
}
