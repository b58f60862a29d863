#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Sceneward.Compat;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.Events;
using static Sceneward.Commands.PropertyWriter;
using static Sceneward.Protocol.FailureReason;
using Mode = UnityEngine.Events.PersistentListenerMode;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    /// <summary>A UnityEvent's persistent calls, as a list of {target, method, argument}.</summary>
    internal static class Listeners
    {
        static readonly string[] keys = { "target", "method", "argument" };

        static readonly Dictionary<Mode, string> argumentFields = new()
        {
            [Mode.Object] = "m_Arguments.m_ObjectArgument",
            [Mode.Int] = "m_Arguments.m_IntArgument",
            [Mode.Float] = "m_Arguments.m_FloatArgument",
            [Mode.String] = "m_Arguments.m_StringArgument",
            [Mode.Bool] = "m_Arguments.m_BoolArgument",
        };

        /// <summary>Null if the property is no event.</summary>
        public static SerializedProperty? CallsOf(SerializedProperty property) =>
            property.FindPropertyRelative("m_PersistentCalls.m_Calls");

        public static void Write(SerializedProperty property, List<GivenValue> listeners, PropertyWriter writer)
        {
            CallsOf(property)!.arraySize = 0;
            Append(property, listeners, writer);
        }

        public static void Append(SerializedProperty property, List<GivenValue> listeners, PropertyWriter writer)
        {
            var calls = CallsOf(property)!;
            var passed = PassedBy(property);
            var kept = calls.arraySize;
            calls.arraySize = kept + listeners.Count;
            for (var index = 0; index < listeners.Count; index++)
            {
                var given = listeners[index].Fields.ToDictionary(field => field.Key, field => field.Value!);
                if (given.Keys.Except(keys).Any() || keys.Take(2).Except(given.Keys).Any())
                    throw Misfit(property, NeedsListeners);
                given.TryGetValue("argument", out var argument);
                var named = writer.Reference(property, given["target"], "Object")
                    ?? throw Misfit(property, NeedsListeners);
                var (target, method, mode) = Bind(property, named, given["method"].Text, argument, passed);

                var call = calls.GetArrayElementAtIndex(kept + index);
                // A new call starts as a copy of the last, whose argument would keep its object in the build.
                call.FindPropertyRelative(argumentFields[Mode.Object]).objectReferenceValue = null;
                call.FindPropertyRelative("m_Target").objectReferenceValue = target;
                call.FindPropertyRelative("m_TargetAssemblyTypeName").stringValue = NameOf(method.DeclaringType!);
                call.FindPropertyRelative("m_MethodName").stringValue = method.Name;
                call.FindPropertyRelative("m_Mode").intValue = (int)mode;
                call.FindPropertyRelative("m_CallState").intValue = (int)UnityEventCallState.RuntimeOnly;
                var objectType = mode == Mode.Object ? method.GetParameters()[0].ParameterType : typeof(Object);
                call.FindPropertyRelative("m_Arguments.m_ObjectArgumentAssemblyTypeName").stringValue = NameOf(
                    objectType
                );
                if (!argumentFields.TryGetValue(mode, out var name))
                    continue;
                var slot = call.FindPropertyRelative(name);
                if (mode == Mode.Object)
                    slot.objectReferenceValue = writer.Reference(slot, argument!, objectType.Name);
                else
                    writer.Set(slot, argument!);
            }
        }

        static string NameOf(Type type) => $"{type.FullName}, {type.Assembly.GetName().Name}";

        static (Object Target, MethodInfo Method, Mode Mode) Bind(
            SerializedProperty property,
            Object named,
            string name,
            GivenValue? argument,
            Type[] passed
        )
        {
            // A GameObject stands for its components too, unless it has the method itself.
            var targets = named is GameObject owner ? References.WithComponents(owner) : new List<Object> { named };
            var found = new List<(Object Target, MethodInfo Method, Mode Mode)>();
            foreach (var target in targets.TakeWhile(_ => found.Count == 0 || found[0].Target is not GameObject))
            {
                var methods = target
                    .GetType()
                    .GetMethods(BindingFlags.Instance | BindingFlags.Public)
                    .Where(one => (one.Name == name || one.Name == "set_" + name) && one.ReturnType == typeof(void))
                    .Where(one => !one.ContainsGenericParameters)
                    .ToList();
                foreach (var wanted in ModesFor(argument))
                {
                    if (methods.Find(one => Takes(one, wanted, passed)) is not { } method)
                        continue;
                    found.Add((target, method, wanted));
                    break;
                }
            }
            var (holder, called) = (("holder", named.name), ("method", name));
            if (found.Count > 1)
                throw Refusals
                    .Refuse(Link.Codes.Ambiguous, SeveralMethods, holder, called)
                    .Offering(found.Select(one => References.Which(one.Target, targets)));
            if (found.Count == 1)
                return found[0];
            // The scripts come last among the targets, and theirs are the names most likely meant.
            var names = Enumerable
                .Reverse(targets)
                .SelectMany(one => one.GetType().GetMethods(BindingFlags.Instance | BindingFlags.Public))
                .Where(one => one.ReturnType == typeof(void) && !one.IsSpecialName)
                .Select(one => one.Name)
                .Distinct();
            throw Misfit(property, NoSuchMethod, holder, called).Offering(names);
        }

        static Mode[] ModesFor(GivenValue? argument) =>
            argument?.Kind switch
            {
                null => new[] { Mode.EventDefined, Mode.Void },
                GivenKind.Flag => new[] { Mode.Bool },
                GivenKind.Number when argument.Number % 1 == 0 => new[] { Mode.Int, Mode.Float },
                GivenKind.Number => new[] { Mode.Float },
                GivenKind.Text => new[] { Mode.String, Mode.Object },
                _ => new[] { Mode.Object },
            };

        static bool Takes(MethodInfo method, Mode mode, Type[] passed)
        {
            var types = Array.ConvertAll(method.GetParameters(), one => one.ParameterType);
            var only = types.Length == 1 ? types[0] : null;
            return mode switch
            {
                Mode.EventDefined => passed.Length > 0 && types.SequenceEqual(passed),
                Mode.Void => types.Length == 0,
                Mode.Bool => only == typeof(bool),
                Mode.Int => only == typeof(int),
                Mode.Float => only == typeof(float),
                Mode.String => only == typeof(string),
                _ => typeof(Object).IsAssignableFrom(only),
            };
        }

        // The types that the event passes to its listeners, from the declaration of its field.
        static Type[] PassedBy(SerializedProperty property)
        {
            Type? type = property.serializedObject.targetObject.GetType();
            foreach (var step in property.propertyPath.Replace(".Array.data[", ".[").Split('.'))
                type = step.StartsWith("[", StringComparison.Ordinal)
                    ? type?.GetElementType() ?? type?.GetGenericArguments().FirstOrDefault()
                    : FieldType(type, step);
            var invoke = type?.GetMethods().FirstOrDefault(one => one.Name == "Invoke");
            return invoke?.GetParameters().Select(one => one.ParameterType).ToArray() ?? Type.EmptyTypes;
        }

        static Type? FieldType(Type? type, string name) =>
            type == null
                ? null
                : type.GetField(name, Internals.AnyAccess | BindingFlags.Instance)?.FieldType
                    ?? FieldType(type.BaseType, name);
    }
}
