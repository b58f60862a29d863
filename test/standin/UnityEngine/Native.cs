#nullable disable
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using UnityEngine;

[assembly: InternalsVisibleTo("UnityEditor")]

namespace Standin
{
    /// <summary>Calls to the native side. Like Unity's bindings, they throw off the main thread.</summary>
    static class Native
    {
        public static Thread MainThread;

        public static bool OnMainThread => Thread.CurrentThread == MainThread;

        public static void RequireMainThread([CallerMemberName] string caller = "")
        {
            if (!OnMainThread)
                throw new UnityException($"{caller} can only be called from the main thread.");
        }

        static object Call(string caller, Delegate method, params object[] arguments)
        {
            RequireMainThread(caller);
            try
            {
                return Bridge.Call(method, arguments);
            }
            catch (DestroyedException error)
            {
                throw new MissingReferenceException(error.Message);
            }
        }

        public static R Get<R>(Func<R> method, [CallerMemberName] string caller = "") => (R)Call(caller, method);

        public static R Get<A, R>(Func<A, R> method, A a, [CallerMemberName] string caller = "") =>
            (R)Call(caller, method, new object[] { a });

        public static R Get<A, B, R>(Func<A, B, R> method, A a, B b, [CallerMemberName] string caller = "") =>
            (R)Call(caller, method, a, b);

        public static void Do(Action method, [CallerMemberName] string caller = "") => Call(caller, method);

        public static void Do<A>(Action<A> method, A a, [CallerMemberName] string caller = "") =>
            Call(caller, method, new object[] { a });

        public static void Do<A, B>(Action<A, B> method, A a, B b, [CallerMemberName] string caller = "") =>
            Call(caller, method, a, b);

        public static void Do<A, B, C>(Action<A, B, C> method, A a, B b, C c, [CallerMemberName] string caller = "") =>
            Call(caller, method, a, b, c);

        /// <summary>For what Unity marks as thread-safe.</summary>
        public static void DoOnAnyThread<A>(Action<A> method, A a) => Bridge.Call(method, new object[] { a });

        public static void DoOnAnyThread(Action method) => Bridge.Call(method);
    }
}
