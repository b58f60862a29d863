#nullable enable
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Sceneward.Link;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>Describes a tool in the JSON that src/features/custom-tools/declarations.ts reads.</summary>
    internal static class Declarations
    {
        /// <summary>Runs the constructor of the parameter class, which alone knows the defaults.</summary>
        public static Json Of(CustomTool tool)
        {
            object defaults;
            try
            {
                defaults = Activator.CreateInstance(tool.Parameters.Type)!;
            }
            catch (Exception error)
            {
                throw new BrokenToolException(
                    $"the constructor of its parameters threw {ExceptionText.Summary(error)}"
                );
            }
            return Of(tool.Parameters, defaults)
                .Add("name", tool.Name)
                .Add("class", tool.Type.FullName!)
                .Add("description", DescriptionOf(tool.Type))
                .Add("hazard", tool.Hazard.ToString().ToLowerInvariant());
        }

        static Json Of(Shape shape, object? initial)
        {
            var json = new Json().Add("kind", shape.Kind.ToString().ToLowerInvariant()).Add("type", shape.Type.Name);
            if (shape.Names.Length > 0)
                json.Add("names", string.Join(" ", shape.Names));
            if (shape.Item != null)
                json.Add("item", new[] { Of(shape.Item, null) });
            if (shape.Kind == ShapeKind.Object)
                json.Add("parameters", shape.Parameters.Select(parameter => Of(parameter, initial)));
            return json;
        }

        static Json Of(Parameter parameter, object? owner)
        {
            var initial = owner == null ? null : parameter.Stored(owner);
            return Of(parameter.Shape, initial)
                .Add("name", parameter.Name)
                .Add("description", DescriptionOf(parameter.Member))
                .Add("required", parameter.IsRequired)
                .Add("initial", parameter.IsRequired ? "" : Format(parameter.Shape, initial));
        }

        /// <summary>Formats a default value. Zero, false and null give "", since they needn't be shown.</summary>
        static string Format(Shape shape, object? initial) =>
            initial switch
            {
                true => "true",
                string { Length: > 0 } text => $"\"{text}\"",
                Enum => Array.IndexOf(shape.Names, initial.ToString()) >= 0 || initial.ToString().Contains(",")
                    ? initial.ToString()
                    : "",
                IConvertible number when shape.Kind is ShapeKind.Integer or ShapeKind.Number => Format(number),
                UnityEngine.Vector2 v when v.x != 0 || v.y != 0 => Format(v.x, v.y),
                UnityEngine.Vector3 v when v.x != 0 || v.y != 0 || v.z != 0 => Format(v.x, v.y, v.z),
                UnityEngine.Color c when c.a != 0 => Format(c.r, c.g, c.b, c.a),
                _ => "",
            };

        static string Format(IConvertible number) =>
            number.ToDouble(CultureInfo.InvariantCulture) == 0 ? ""
            : number is float single ? Numbers.Shortest(single)
            : number.ToString(CultureInfo.InvariantCulture);

        static string Format(params float[] parts) => $"[{string.Join(", ", parts.Select(Numbers.Shortest))}]";

        static string DescriptionOf(MemberInfo member) =>
            member.GetCustomAttribute<ToolDescriptionAttribute>()?.Description ?? "";
    }
}
