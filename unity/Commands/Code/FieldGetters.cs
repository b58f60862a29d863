#nullable enable
using System;
using System.Linq;
using System.Reflection;

namespace Sceneward.Commands
{
    /// <summary>Recognises, by its IL, a getter that does nothing but return a field. The field is read in its place.</summary>
    internal static class FieldGetters
    {
        const byte Nop = 0x00;
        const byte LoadThis = 0x02;
        const byte LoadField = 0x7B;
        const byte LoadStaticField = 0x7E;
        const int TokenBytes = 4;

        // "ret", or what a block becomes when it is not optimised: "stloc.0, br.s 0, ldloc.0, ret".
        static readonly byte[][] endings = { new byte[] { 0x2A }, new byte[] { 0x0A, 0x2B, 0x00, 0x06, 0x2A } };

        public static FieldInfo? FieldOf(PropertyInfo property)
        {
            if (property.GetMethod is not { } getter || property.GetIndexParameters().Length > 0)
                return null;
            var code = getter.GetMethodBody()?.GetILAsByteArray()?.SkipWhile(step => step == Nop).ToArray();
            var token = code switch
            {
                { Length: > 2 } when code[0] == LoadThis && code[1] == LoadField => 2,
                { Length: > 1 } when code[0] == LoadStaticField => 1,
                _ => 0,
            };
            if (token == 0 || !endings.Any(ending => code!.Skip(token + TokenBytes).SequenceEqual(ending)))
                return null;
            var typeArguments = getter.DeclaringType!.GetGenericArguments();
            var field = getter.Module.ResolveField(BitConverter.ToInt32(code!, token), typeArguments, null);
            // A cast between an enum and its number leaves no IL, and gives another value.
            var isSameValue =
                field != null && (field.FieldType == property.PropertyType || !field.FieldType.IsValueType);
            return isSameValue ? field : null;
        }
    }
}
