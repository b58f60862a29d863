#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Sceneward.Link
{
    /// <summary>
    /// What has to happen before this code is unloaded. Unity 7 keeps its own assemblies across a reload, so a handler or
    /// thread that stayed behind would keep the old code alive, and run beside the new.
    /// </summary>
    internal static class Lifetime
    {
        static readonly List<Registration> registered = new();

        /// <summary>Runs once on the main thread, while Unity's API still works. It is the place to save state.</summary>
        public static IDisposable BeforeReload(Action save) => Add(new Registration(save, isUndo: false));

        /// <summary>Runs once: when the result is disposed, or else at the unload, which may be on any thread.</summary>
        public static IDisposable OnUnload(Action undo) => Add(new Registration(undo, isUndo: true));

        /// <summary>If the action throws, all that it registered is undone.</summary>
        public static void AllOrNothing(Action start)
        {
            var earlier = Snapshot();
            try
            {
                start();
            }
            catch
            {
                RunEach(Snapshot().Except(earlier).Reverse(), one => one.Dispose(), _ => { });
                throw;
            }
        }

        /// <summary>Runs what <see cref="BeforeReload"/> was given, oldest first. One that throws stops no other.</summary>
        public static void Save(Action<Exception> report) =>
            RunEach(Snapshot().Where(one => !one.IsUndo), one => one.Run(), report);

        /// <summary>Runs what <see cref="OnUnload"/> was given, newest first. One that throws stops no other.</summary>
        public static void Unload(Action<Exception> report) =>
            RunEach(Snapshot().Reverse(), one => one.Dispose(), report);

        static Registration Add(Registration registration)
        {
            lock (registered)
                registered.Add(registration);
            return registration;
        }

        static IEnumerable<Registration> Snapshot()
        {
            lock (registered)
                return registered.ToArray();
        }

        static void RunEach(IEnumerable<Registration> all, Action<Registration> run, Action<Exception> report)
        {
            foreach (var registration in all)
            {
                try
                {
                    run(registration);
                }
                catch (Exception error)
                {
                    report(error);
                }
            }
        }

        sealed class Registration : IDisposable
        {
            readonly Action action;

            public Registration(Action action, bool isUndo) => (this.action, IsUndo) = (action, isUndo);

            public bool IsUndo { get; }

            public void Run()
            {
                if (Remove())
                    action();
            }

            public void Dispose()
            {
                if (Remove() && IsUndo)
                    action();
            }

            bool Remove()
            {
                lock (registered)
                    return registered.Remove(this);
            }
        }
    }
}
