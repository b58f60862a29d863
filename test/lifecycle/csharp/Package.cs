using System;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using Sceneward.Compat;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;

namespace Unity.Scripting.LifecycleManagement
{
    internal sealed class OnCodeUnloadingAttribute : Attribute { }
}

namespace Sceneward.Tests
{
    /// <summary>Opens the link as Bootstrap does, and subscribes to every event that EditorEvents has.</summary>
    internal sealed class Package : IEditor
    {
        public bool ChangesMayRun => true;

        /// <returns>The link's port.</returns>
        public static int Open(string root, string fault)
        {
            CodeUnloading.Watch();
            var identity = new LinkIdentity(root, "7000.0.0f1", LinkIdentity.RandomHex(32), "run", 1);
            var commands = new CommandTable(Array.Empty<Command>());
            var log = new DiagnosisLog(identity, null);
            var link = new EditorLink(identity, commands, new Package(), log, new LinkLimits(), null);
            if (fault != "thread")
            {
                Lifetime.OnUnload(link.Unload);
                Lifetime.BeforeReload(() => link.Suspend(_ => Console.WriteLine("saved the ledger")));
            }
            Lifetime.BeforeReload(() => Console.WriteLine("saved the test run"));
            link.TurnOn(null);
            foreach (var subscribe in typeof(EditorEvents).GetMethods(BindingFlags.Public | BindingFlags.Static))
                if (!subscribe.IsGenericMethod)
                    subscribe.Invoke(
                        null,
                        new object[] { HandlerOn(link, subscribe.GetParameters()[0].ParameterType) }
                    );
            if (fault == "handler")
                EditorApplication.update += link.Tick;
            return link.Port!.Value;
        }

        public EditorState? Observe(bool thorough) => new();

        public void Wake() { }

        public void Warn(string line) => Console.WriteLine(line);

        /// <summary>A delegate of any type that does nothing, and holds the link.</summary>
        static Delegate HandlerOn(EditorLink link, Type type)
        {
            var parameters = type.GetMethod("Invoke")!.GetParameters().Select(one => one.ParameterType);
            var method = new DynamicMethod("Handler", null, parameters.Prepend(typeof(object)).ToArray());
            method.GetILGenerator().Emit(OpCodes.Ret);
            return method.CreateDelegate(type, link);
        }
    }
}
