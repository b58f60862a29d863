#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using UnityEditor;

namespace Sceneward.Commands
{
    /// <summary>
    /// The first read of a static field runs its type's initializer, and the runtime doesn't tell whether it
    /// has run yet. So its IL is read. It is harmless if it only puts constants, vectors and collections of them
    /// into the type's own fields.
    /// </summary>
    internal static class StaticInitializers
    {
        static readonly string[] plainPrefixes = { "nop", "ret", "dup", "ldnull", "ldstr", "ldc.", "conv.", "stelem" };

        static readonly Dictionary<short, OpCode> opCodes = typeof(OpCodes)
            .GetFields()
            .Select(field => (OpCode)field.GetValue(null)!)
            .Where(code => code.Size == 1)
            .ToDictionary(code => code.Value);

        public static bool AreHarmless(Type type)
        {
            if (type.TypeInitializer is not { } initializer || HarmlessMembers.IsListed(type))
                return true;
            // Unity has run these at the domain's start.
            if (Has(type, nameof(InitializeOnLoadAttribute)))
                return true;
            if (type.IsGenericType || initializer.GetMethodBody()?.GetILAsByteArray() is not { } code)
                return false;
            for (var at = 0; at < code.Length; )
            {
                if (!opCodes.TryGetValue(code[at++], out var step) || !IsHarmless(step, code, at, type))
                    return false;
                at += step.OperandType switch
                {
                    OperandType.InlineNone => 0,
                    OperandType.ShortInlineI => 1,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    _ => 4,
                };
            }
            return true;
        }

        // Attributes are read as data, since creating one runs its constructor.
        static bool Has(Type type, string attribute) =>
            type.GetCustomAttributesData().Any(data => data.AttributeType.FullName == "UnityEditor." + attribute);

        // Any other value could reach a collection, which would call its GetHashCode.
        static bool IsPlain(Type type) =>
            type.IsPrimitive || type.IsEnum || type == typeof(string) || HarmlessMembers.IsMathType(type);

        static bool IsHarmless(OpCode step, byte[] code, int operand, Type type)
        {
            if (plainPrefixes.Any(prefix => step.Name!.StartsWith(prefix, StringComparison.Ordinal)))
                return true;
            if (step == OpCodes.Newarr || step == OpCodes.Ldtoken)
                return true;
            if (step.OperandType is not (OperandType.InlineField or OperandType.InlineMethod))
                return false;
            var member = type.Module.ResolveMember(BitConverter.ToInt32(code, operand))!;
            var owner = member.DeclaringType!;
            if (step == OpCodes.Stsfld)
                return owner == type;
            if (step == OpCodes.Ldsfld)
                return owner == typeof(string) || (owner == type && IsPlain(((FieldInfo)member).FieldType));
            if (step == OpCodes.Newobj)
                return owner == typeof(object)
                    || owner == typeof(decimal)
                    || HarmlessMembers.IsMathType(owner)
                    || PlainData.IsCollection(owner);
            return (step == OpCodes.Call || step == OpCodes.Callvirt)
                && (
                    HarmlessMembers.IsMathType(owner)
                    || (owner == typeof(RuntimeHelpers) && member.Name == nameof(RuntimeHelpers.InitializeArray))
                    || (PlainData.IsCollection(owner) && member.Name is "Add" or "set_Item")
                );
        }
    }
}
