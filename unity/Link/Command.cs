#nullable enable
using System;
using System.Reflection;
using System.Runtime.ExceptionServices;
using System.Text.RegularExpressions;
using Sceneward.Protocol;

namespace Sceneward.Link
{
    /// <summary>A command's declaration, and the function that starts it.</summary>
    internal sealed class Command
    {
        public Command(CommandAttribute declared, Func<Request, byte[]?, Job> start, bool canResume)
        {
            (Declared, Start, CanResume) = (declared, start, canResume);
            Key = (Request.CommandOneofCase)Enum.Parse(typeof(Request.CommandOneofCase), declared.Field);
            Name = Regex.Replace(declared.Field, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
        }

        public CommandAttribute Declared { get; }
        public Request.CommandOneofCase Key { get; }

        /// <summary>The name in ipc.proto, such as list_scenes.</summary>
        public string Name { get; }

        /// <summary>Takes the request, and what the job saved if it began in an earlier domain.</summary>
        public Func<Request, byte[]?, Job> Start { get; }
        public bool CanResume { get; }
        public bool IsChange => Declared.Kind != CommandKind.Read;
        public bool MayEdit => Declared.Kind == CommandKind.Edit;

        /// <summary>Binds a method that has a <see cref="CommandAttribute"/>. Throws if its signature doesn't fit.</summary>
        public static Command From(MethodInfo method)
        {
            var declared = method.GetCustomAttribute<CommandAttribute>()!;
            var input = typeof(Request).GetProperty(declared.Field)!;
            var output = typeof(Reply).GetProperty(declared.Field)!;
            var parameters = method.GetParameters();
            var isJob = typeof(Job).IsAssignableFrom(method.ReturnType);
            var canResume = isJob && parameters.Length == 2 && parameters[1].ParameterType == typeof(byte[]);
            var takesRequest =
                parameters.Length == (canResume ? 2 : 1) && parameters[0].ParameterType == input.PropertyType;
            if (!method.IsStatic || !takesRequest || !(isJob || method.ReturnType == output.PropertyType))
                throw new InvalidOperationException(
                    $"{method.DeclaringType!.Name}.{method.Name} must be static, take a {input.PropertyType.Name}, "
                        + $"and return a {output.PropertyType.Name} or a Job."
                );

            Job Start(Request request, byte[]? saved)
            {
                var arguments = canResume
                    ? new[] { input.GetValue(request), saved }
                    : new[] { input.GetValue(request) };
                var result = Invoke(method, arguments);
                if (result is Job job)
                    return job;
                var reply = new Reply();
                output.SetValue(reply, result);
                return new FinishedJob(reply);
            }
            return new Command(declared, Start, canResume);
        }

        static object? Invoke(MethodInfo method, object?[] arguments)
        {
            try
            {
                return method.Invoke(null, arguments);
            }
            catch (TargetInvocationException wrapper)
            {
                ExceptionDispatchInfo.Capture(wrapper.InnerException!).Throw();
                throw;
            }
        }

        sealed class FinishedJob : Job
        {
            readonly Reply reply;

            public FinishedJob(Reply reply) => this.reply = reply;

            public override Reply Step() => reply;
        }
    }
}
