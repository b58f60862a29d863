#nullable enable
using System;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Sceneward.Commands.CustomTools
{
    /// <summary>One class that implements IUnityTool. Constructing this runs none of the project's code.</summary>
    internal sealed class CustomTool
    {
        readonly MethodInfo entry;

        public CustomTool(Type type)
        {
            var contracts = type.GetInterfaces()
                .Where(one =>
                    PlainData.Definition(one) == typeof(IUnityTool<>)
                    || PlainData.Definition(one) == typeof(IAsyncUnityTool<>)
                )
                .ToArray();
            if (contracts.Length != 1)
                throw new BrokenToolException("it must implement exactly one IUnityTool<T> or IAsyncUnityTool<T>.");
            if (typeof(UnityEngine.Object).IsAssignableFrom(type))
                throw new BrokenToolException("a tool is a plain class, and this one is a Unity object.");
            if (!type.IsValueType && type.GetConstructor(Type.EmptyTypes) == null)
                throw new BrokenToolException("it has no public constructor without parameters.");
            Type = type;
            Name = type.GetCustomAttribute<ToolNameAttribute>() is { } named ? named.Name ?? "" : NameOf(type);
            var declared = type.GetCustomAttribute<ToolHazardAttribute>()?.Hazard;
            Hazard = declared is ToolHazard.Read or ToolHazard.Write ? declared.Value : ToolHazard.Danger;
            Parameters = Shape.OfParameters(contracts[0].GetGenericArguments()[0]);
            entry = contracts[0].GetMethods().Single();
        }

        public Type Type { get; }
        public string Name { get; }
        public ToolHazard Hazard { get; }
        public Shape Parameters { get; }
        public bool IsAsync => entry.GetParameters().Length == 2;

        public Task<object?> Start(object instance, object parameters, CancellationToken cancellation)
        {
            var returned = entry.Invoke(instance, IsAsync ? new[] { parameters, cancellation } : new[] { parameters });
            if (IsAsync)
                return (Task<object?>?)returned
                    ?? throw new InvalidOperationException("RunAsync returned null, not a Task.");
            // Its work would go on after the call, and what it throws would be lost.
            return returned is Task
                ? throw new InvalidOperationException(
                    "Run returned a Task. A tool that awaits is an IAsyncUnityTool<T>."
                )
                : Task.FromResult<object?>(returned);
        }

        /// <summary>BakeUVMapsTool is bake_uv_maps.</summary>
        static string NameOf(Type type)
        {
            var stem = Regex.Replace(type.Name, "(?<=.)_?Tool$", "");
            return Regex.Replace(stem, "(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])", "_").ToLowerInvariant();
        }
    }
}
