#nullable enable
using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using System.Threading;

namespace Sceneward.Compat
{
    /// <summary>
    /// Another instance of Unity's own synchronization context, with a queue that only we run. It can't be a class of
    /// ours: a build casts the current context to Unity's sealed class (BeeBuildPostprocessor.cs), and 6000.0 ends the
    /// process if it finds another (EditorCompilation.cs). All is internal (UnitySynchronizationContext.cs, 2022.3 to 6000.7).
    /// </summary>
    internal sealed class SecondUnityContext
    {
        const BindingFlags OfInstance = Internals.AnyAccess | BindingFlags.Instance;

        static readonly Type? type = typeof(UnityEngine.Object).Assembly.GetType(
            "UnityEngine.UnitySynchronizationContext"
        );
        static readonly ConstructorInfo? create = type?.GetConstructor(OfInstance, null, new[] { typeof(int) }, null);
        static readonly MethodInfo? exec = type?.GetMethod("Exec", OfInstance, null, Type.EmptyTypes, null);
        static readonly FieldInfo? queueField = type?.GetField("m_AsyncWorkQueue", OfInstance);
        static readonly FieldInfo? waitHandle = type
            ?.GetNestedType("WorkRequest", Internals.AnyAccess)
            ?.GetField("m_WaitHandle", OfInstance);

        readonly IList queue;

        public SecondUnityContext()
        {
            if (create == null || exec == null || queueField == null || waitHandle == null)
                throw Internals.Missing("UnitySynchronizationContext that we know", "code that awaits can't run");
            Context = (SynchronizationContext)create.Invoke(new object[] { Environment.CurrentManagedThreadId });
            queue = QueueOf(Context);
            RunPosted = (Action)exec.CreateDelegate(typeof(Action), Context);
        }

        public SynchronizationContext Context { get; }

        /// <summary>Runs what has been posted so far.</summary>
        public Action RunPosted { get; }

        public bool HasWork
        {
            get
            {
                lock (queue)
                    return queue.Count > 0;
            }
        }

        /// <summary>Passes all later work to Unity's context. With <paramref name="drop"/>, only what a thread waits for.</summary>
        public void End(bool drop) => PassOn(new WeakReference(Context), queue, drop);

        static IList QueueOf(SynchronizationContext context) => (IList)queueField!.GetValue(context)!;

        // This is static so that it doesn't hold the context: it goes on for as long as other code can still post to it.
        static void PassOn(WeakReference context, IList queue, bool drop)
        {
            IDisposable? subscription = null;
            subscription = EditorEvents.Update(() =>
            {
                if (SynchronizationContext.Current is not { } current || current.GetType() != type)
                    return;
                if (!context.IsAlive)
                    subscription!.Dispose();
                var target = QueueOf(current);
                foreach (var work in TakeAll(queue))
                    if (!drop || waitHandle!.GetValue(work) != null)
                        lock (target)
                            target.Add(work);
            });
        }

        static object[] TakeAll(IList queue)
        {
            lock (queue)
            {
                var taken = queue.Count == 0 ? Array.Empty<object>() : queue.Cast<object>().ToArray();
                queue.Clear();
                return taken;
            }
        }
    }
}
